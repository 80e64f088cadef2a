#pragma once

#include "engine/schema/descriptions.h"
#include "engine/world/stages.h"

namespace diorama {

/// The steps of a World's systems, in the order in which a frame runs them.
class Pipeline {
public:
    struct Participant {
        const SystemType* type;
        /// The first policy that names it.
        const Policy* broughtBy;
        System* instance;
    };

    struct Entry {
        Participant system;
        const Step* step;
        /// In the last frame.
        double milliseconds = 0;
    };

    struct Stage {
        std::string name;
        int depth = 0;
        std::vector<Entry> entries;
        /// In the last frame, children included.
        double milliseconds = 0;
    };

    Pipeline() = default;
    Pipeline(std::span<const StageTree> tree, std::span<const Participant> systems, Diagnostics& problems);

    void run();

    /// The system whose step runs now, if any.
    const SystemType* running() const { return running_; }

    /// Reorders the steps within each stage, which promise no order.
    void shuffle(std::uint64_t seed);

    /// In pre-order.
    std::span<const Stage> stages() const { return stages_; }

private:
    void addStages(std::span<const StageTree> tree, int depth, Diagnostics& problems);
    void addStep(const Participant& system, const Step& step, Diagnostics& problems);
    void checkNeed(const Stage& stage, const Entry& entry, const std::string& need,
                   Diagnostics& problems) const;

    /// Runs a stage with its children, and returns the index after them.
    std::size_t runStage(std::size_t index);

    std::vector<Stage> stages_;
    const SystemType* running_ = nullptr;
};

} // namespace diorama
