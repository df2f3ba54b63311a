"""Local neural models: fetched, converted once, and run without PyTorch where CTranslate2 can."""
