#include "engine/stream/background_load.h"

namespace diorama {

void BackgroundLoad::begin(const std::string& path) {
    if (std::exchange(path_, path) != path) {
        fetch_ = std::make_shared<SceneFetch>(world_, path, SceneFetch::Purpose::Playing);
    }
}

std::optional<float> BackgroundLoad::progress() const {
    return path_ ? std::optional(fetch_->progress()) : std::nullopt;
}

void BackgroundLoad::step() {
    if (!path_) {
        fetch_.reset();
        return;
    }
    if (!fetch_->advance(Pace(world_, Pace::Limit::OneFrame))) {
        return;
    }

    world_.prefabs().adopt(fetch_->read().prefabs);
    world_.requestScene(*std::exchange(path_, std::nullopt),
                        [fetch = fetch_](const std::string&, Diagnostics& diagnostics) {
                            std::ranges::move(fetch->read().problems, std::back_inserter(diagnostics));
                            return std::move(fetch->read().scene);
                        });
}

} // namespace diorama
