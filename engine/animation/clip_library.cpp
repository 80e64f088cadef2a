#include "engine/animation/clip_library.h"

#include "assets/asset_cache.h"
#include "engine/animation/retarget.h"
#include "engine/schema/near_miss.h"

namespace diorama {
namespace {

template <class Matches>
std::shared_ptr<const Clip> firstClipIn(const ClipChoice& choice, Matches matches) {
    for (const auto& clips :
         {choice.borrowed, std::shared_ptr<const std::vector<Clip>>(choice.model, &choice.model->clips)}) {
        if (clips) {
            if (const auto found = std::ranges::find_if(*clips, matches); found != clips->end()) {
                return {clips, &*found};
            }
        }
    }
    return nullptr;
}

} // namespace

std::vector<std::shared_ptr<const Clip>> ClipChoice::all() const {
    std::vector<std::shared_ptr<const Clip>> clips;
    for (const std::string& name : names()) {
        clips.push_back(*find(name));
    }
    return clips;
}

Names ClipChoice::names() const {
    Names names;
    const auto add = [&](const Clip& clip) {
        if (std::ranges::count(names, clip.name) == 0) {
            names.push_back(clip.name);
        }
    };
    if (borrowed) {
        std::ranges::for_each(*borrowed, add);
    }
    std::ranges::for_each(model->clips, add);
    return names;
}

std::shared_ptr<const Clip> ClipChoice::first() const {
    return firstClipIn(*this, [](const Clip& /*clip*/) { return true; });
}

InitResult<std::shared_ptr<const Clip>> ClipChoice::find(std::string_view name) const {
    if (auto clip = firstClipIn(*this, [&](const Clip& each) { return each.name == name; })) {
        return clip;
    }
    return tl::unexpected(
        Diagnostic{.message = fmt::format("{} no clip '{}'",
                                          source ? "the model and the source have" : "the model has", name),
                   .fix = suggestAmong(name, names())});
}

InitResult<ClipChoice> ClipLibrary::choiceFor(const std::shared_ptr<const Model>& model,
                                              const std::optional<std::string>& source, AssetCache& assets) {
    if (!source || source->empty()) {
        return ClipChoice{model};
    }

    const Result<std::shared_ptr<const Model>> other = assets.model(*source);
    if (!other || (*other)->clips.empty()) {
        return tl::unexpected(
            Diagnostic{.message = other ? fmt::format("'{}' has no clips", *source) : other.error()});
    }
    if (*other == model) {
        return ClipChoice{model};
    }

    std::shared_ptr<const std::vector<Clip>> clips = fitted_[model][*other];
    if (!clips) {
        std::optional<std::vector<Clip>> fitted = retargetClips(**other, *model);
        if (!fitted) {
            return tl::unexpected(Diagnostic{
                .message = fmt::format("no joint of '{}' has the name of one in the model", *source),
                .fix = "export both from the same rig"});
        }

        forgetFreedModels();
        clips = fitted_[model][*other] = std::make_shared<const std::vector<Clip>>(std::move(*fitted));
    }
    return ClipChoice{model, *other, std::move(clips)};
}

void ClipLibrary::forgetFreedModels() {
    const auto isFreed = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(fitted_, isFreed);
    for (auto& [model, bySource] : fitted_) {
        std::erase_if(bySource, isFreed);
    }
}

} // namespace diorama
