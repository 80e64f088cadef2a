#include "app/web/web_game.h"

#include "app/screen/error_text.h"
#include "app/web/page.h"
#include "engine/builtin_schema.h"
#include "engine/world/frame_steps.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"

namespace diorama {
namespace {

/// The page's canvas. The page feeds the game's Input itself, so there are no events to take.
class CanvasContext final : public Context {
public:
    glm::ivec2 size() const override { return {pageWidth(), pageHeight()}; }
    bool hasWindow() const override { return true; }
    float pixelRatio() const override { return pagePixelRatio(); }

    void lockMouse(bool locks) override { pageWantMouseLock(locks); }
    void setTitle(const std::string& title) override { pageSetTitle(title.c_str()); }
    void setFullscreen(bool isOn) override { pageWantFullscreen(isOn); }

    /// The browser shows the canvas once the frame has returned.
    bool present() override { return true; }
};

void printToConsole(const Diagnostic& diagnostic) {
    fmt::print(stderr, "{}\n", diagnostic.textWithCallers());
}

Result<Value> storageFrom(const std::string& stored) {
    Diagnostics ignored;
    const std::optional<Value> all = stored.empty() ? Value::object({}) : readJson({"", stored}, ignored);
    return all && all->isObject() ? Result<Value>(*all)
                                  : failure("the storage cannot be read, so it starts empty");
}

Result<void> storeInPage(const Value& all) {
    return pageStore(jsonDocument(all, 0).c_str())
               ? Result<void>()
               : failure("the browser has no room for it, or lets this page keep nothing");
}

WorldServices browserServices(const std::string& stored) {
    return {.print = [](std::string_view text, const Diagnostic& /*place*/) { fmt::print("{}\n", text); },
            .report = printToConsole,
            .readStorage = [stored] { return storageFrom(stored); },
            .writeStorage = storeInPage,
            .sound = SoundOutput::Speakers,
            .isRealTime = true};
}

} // namespace

WebGame::WebGame(const fs::path& folder, const std::string& stored) : schema_(builtinSchema()) {
    Diagnostics diagnostics;
    if (const std::optional<Target> target = resolveTarget(folder, diagnostics)) {
        game_ = loadGame(schema_, *target, browserServices(stored), diagnostics);
    }

    std::ranges::for_each(diagnostics, printToConsole);
    if (!game_) {
        throw std::runtime_error(errorsAsText(diagnostics));
    }
}

void WebGame::tick(double seconds) {
    if (!screen_) {
        screen_.emplace(world(), std::make_unique<CanvasContext>(), gl::kDefaultSamples);
    }

    screen_->tick([&] { world().step(std::min(seconds, kLongestStep)); });
    if (world().quitStatus()) {
        pageEnd();
    }
}

} // namespace diorama
