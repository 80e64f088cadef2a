#pragma once

// What the page does for the game. page_imports.js passes each call on to page/page.js.
extern "C" {

/// Of the canvas, in pixels.
int pageWidth();
int pageHeight();
float pagePixelRatio();

void pageSetTitle(const char* title);
void pageWantMouseLock(bool isWanted);
void pageWantFullscreen(bool isWanted);

/// Keeps the game's storage. False if the browser refuses.
bool pageStore(const char* json);

/// The game is over, by its own wish or with an error.
void pageEnd();
void pageFail(const char* cause);
}
