#include "engine/world/pipeline.h"

#include "engine/schema/near_miss.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <ranges>

namespace diorama {
namespace {

Diagnostic problem(std::string message, std::string fix = {}) {
    return {.path = {"pipeline"}, .message = std::move(message), .fix = std::move(fix)};
}

void checkConflicts(std::span<const Pipeline::Participant> systems, Diagnostics& problems) {
    for (std::size_t i = 0; i < systems.size(); ++i) {
        for (const Pipeline::Participant& second : systems.subspan(i + 1)) {
            const Pipeline::Participant& first = systems[i];
            if (std::ranges::count(first.type->conflicts, second.type->name) > 0 ||
                std::ranges::count(second.type->conflicts, first.type->name) > 0) {
                problems.push_back(
                    {.path = {"policies"},
                     .message = fmt::format(
                         "the system '{}' (of the policy '{}') conflicts with '{}' (of '{}')",
                         first.type->name, first.broughtBy->name, second.type->name, second.broughtBy->name),
                     .fix = "allow only one of those policies in diorama.json"});
            }
        }
    }
}

} // namespace

Pipeline::Pipeline(std::span<const StageTree> tree, std::span<const Participant> systems,
                   Diagnostics& problems) {
    addStages(tree, 0, problems);
    checkConflicts(systems, problems);

    const std::size_t known = problems.size();
    for (const Participant& system : systems) {
        for (const Step& step : system.type->steps) {
            addStep(system, step, problems);
        }
    }

    // A step without a stage provides nothing, which would only be reported again.
    if (problems.size() > known) {
        return;
    }
    for (const Stage& stage : stages_) {
        for (const Entry& entry : stage.entries) {
            for (const std::string& need : entry.step->needs) {
                checkNeed(stage, entry, need, problems);
            }
        }
    }
}

void Pipeline::run() {
    for (std::size_t index = 0; index < stages_.size();) {
        index = runStage(index);
    }
}

void Pipeline::shuffle(std::uint64_t seed) {
    std::mt19937_64 random(seed);
    for (Stage& stage : stages_) {
        std::ranges::shuffle(stage.entries, random);
    }
}

void Pipeline::addStages(std::span<const StageTree> tree, int depth, Diagnostics& problems) {
    for (const StageTree& node : tree) {
        if (std::ranges::count(stages_, node.name, &Stage::name) > 0) {
            problems.push_back(
                problem(fmt::format("the stage '{}' is repeated", node.name), "keep only one"));
        }
        stages_.push_back({node.name, depth});
        addStages(node.children, depth + 1, problems);
    }
}

void Pipeline::addStep(const Participant& system, const Step& step, Diagnostics& problems) {
    if (const auto stage = std::ranges::find(stages_, step.stage, &Stage::name); stage != stages_.end()) {
        stage->entries.push_back({system, &step});
        return;
    }

    const std::string suggestion = didYouMean(step.stage, stages_ | std::views::transform(&Stage::name));
    problems.push_back(problem(
        fmt::format("the system '{}' has a step on the unknown stage '{}'", system.type->name, step.stage),
        suggestion.empty() ? "declare that stage with ecs.stage, or add it to \"pipeline\" in diorama.json"
                           : "the pipeline has a similar one: " + suggestion));
}

void Pipeline::checkNeed(const Stage& stage, const Entry& entry, const std::string& need,
                         Diagnostics& problems) const {
    const auto needs = [&] {
        return fmt::format("the system '{}' needs '{}' on the stage '{}'", entry.system.type->name, need,
                           stage.name);
    };

    NearMiss search(need);
    for (const Stage& other : stages_) {
        for (const Entry& provider : other.entries) {
            for (const std::string& provided : provider.step->provides) {
                if (provided != need) {
                    search.consider(provided);
                    continue;
                }

                const std::string& name = provider.system.type->name;
                if (&other == &stage) {
                    problems.push_back(
                        problem(fmt::format("{}, but '{}' provides it on the same stage", needs(), name),
                                "steps on one stage run in any order, so move one of them"));
                } else if (&other > &stage) {
                    problems.push_back(problem(fmt::format("{}, but '{}' provides it only later, on '{}'",
                                                           needs(), name, other.name),
                                               fmt::format("put '{}' before '{}'", other.name, stage.name)));
                }
                return;
            }
        }
    }
    problems.push_back(problem(needs() + ", but nothing provides it", search.suggestion()));
}

std::size_t Pipeline::runStage(std::size_t index) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();

    Stage& stage = stages_[index];
    for (Entry& entry : stage.entries) {
        const Clock::time_point began = Clock::now();
        running_ = entry.system.type;
        entry.step->run(*entry.system.instance);
        running_ = nullptr;
        entry.milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - began).count();
    }

    std::size_t next = index + 1;
    while (next < stages_.size() && stages_[next].depth > stage.depth) {
        next = runStage(next);
    }

    stage.milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    return next;
}

} // namespace diorama
