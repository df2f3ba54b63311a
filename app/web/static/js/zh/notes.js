export const inChinese = (s) => s;
