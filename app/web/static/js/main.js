import { comparePage } from "./compare/page.js";
import { toast } from "./feedback.js";
import { drawMasthead } from "./masthead.js";
import { booksPage } from "./menu/books.js";
import { reviewPage } from "./menu/review.js";
import { setupPage } from "./menu/setup.js";
import { shelfPage } from "./menu/shelf.js";
import { start } from "./router.js";
import { runsPage } from "./runs/list.js";
import { ratingPage } from "./runs/rating.js";
import { reportPage } from "./runs/report.js";
import { textPage } from "./text/page.js";

// No failed request passes in silence, even where its page has no place for the message.
addEventListener("unhandledrejection", ({ reason }) => {
  if (reason.name !== "AbortError") toast(reason.message, { kind: "bad" });
});

drawMasthead();
start([
  [/^#\/menu\/(\d+)$/, reviewPage],
  [/^#\/menu\/(\d+)\/translate$/, setupPage],
  [/^#\/menu\/(\d+)\/(glossary|memory)$/, booksPage],
  [/^#\/compare$/, comparePage],
  [/^#\/text$/, textPage],
  [/^#\/runs$/, runsPage],
  [/^#\/runs\/(\d+)$/, reportPage],
  [/^#\/runs\/(\d+)\/rate$/, ratingPage],
  [/^/, shelfPage],
]);
