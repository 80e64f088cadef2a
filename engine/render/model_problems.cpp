#include "engine/render/model_problems.h"

namespace diorama {

ModelProblems::ModelProblems(World& world)
    : world_(world), relay_(world, world.schema().idOf<LoadedModel>(),
                            {.added = [this](Entity entity) { note(entity); },
                             .removed = [this](Entity entity) { flawed_.remove(entity); }}) {}

void ModelProblems::check(Diagnostics& out) const {
    std::map<std::string_view, Entity> firstUsers;
    for (const Entity entity : flawed_.owners()) {
        Entity& first = firstUsers.try_emplace(world_.get<Mesh>(entity)->source, entity).first->second;
        first = std::min(first, entity);
    }

    for (const auto& [source, entity] : firstUsers) {
        std::ranges::move(problemsOf(entity), std::back_inserter(out));
    }
}

void ModelProblems::note(Entity entity) {
    if (world_.get<LoadedModel>(entity)->model->problems.empty() || world_.get<Mesh>(entity) == nullptr) {
        return;
    }
    if (!world_.services().plays) {
        flawed_.put(entity, {});
        return;
    }

    for (const Diagnostic& problem : problemsOf(entity)) {
        if (problem.severity == Severity::Error && reported_.insert(problem.message).second) {
            world_.report(problem);
        }
    }
}

Diagnostics ModelProblems::problemsOf(Entity entity) const {
    Diagnostics problems;
    for (const ModelProblem& problem : world_.get<LoadedModel>(entity)->model->problems) {
        problems.push_back(
            {.severity = problem.isError ? Severity::Error : Severity::Warning,
             .entity = world_.id(entity),
             .entityName = world_.name(entity),
             .path = fieldPath("mesh", "source"),
             .message = fmt::format("in '{}': {}", world_.get<Mesh>(entity)->source, problem.message)});
    }
    return problems;
}

} // namespace diorama
