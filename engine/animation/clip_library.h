#pragma once

#include "assets/model.h"
#include "engine/schema/descriptions.h"
#include <map>

namespace diorama {

/// The clips that an animator or a layer can play. Those of its source come first, and hide the model's own
/// of the same name.
struct ClipChoice {
    std::vector<std::shared_ptr<const Clip>> all() const;
    Names names() const;

    /// Null if there is none.
    std::shared_ptr<const Clip> first() const;

    /// A failure has no path yet.
    InitResult<std::shared_ptr<const Clip>> find(std::string_view name) const;

    std::shared_ptr<const Model> model;

    /// Both are null without a source. It is held so that it stays loaded.
    std::shared_ptr<const Model> source;
    std::shared_ptr<const std::vector<Clip>> borrowed;
};

/// Fits the clips of each source to each model once, however many entities play them.
class ClipLibrary {
public:
    /// A failure is about the source, and has no path yet.
    InitResult<ClipChoice> choiceFor(const std::shared_ptr<const Model>& model,
                                     const std::optional<std::string>& source, AssetCache& assets);

private:
    template <class Value>
    using ByModel = std::map<std::weak_ptr<const Model>, Value, std::owner_less<>>;

    void forgetFreedModels();

    /// By the model, then by the source.
    ByModel<ByModel<std::shared_ptr<const std::vector<Clip>>>> fitted_;
};

} // namespace diorama
