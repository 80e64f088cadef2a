#include "engine/stream/arrival.h"

#include "engine/world/spawn.h"

namespace diorama {

Arrival::Arrival(World& world, Entity instance, SceneEntity authored)
    : world_(world), instance_(instance), authored_(std::move(authored)),
      fetch_(world, std::string(prefabOf(authored_)), SceneFetch::Purpose::Placing) {}

Arrival::Status Arrival::advance(Pace& pace) {
    if (!fetch_.advance(pace)) {
        return Status::UnderWay;
    }

    const auto isBuilt = [&] { return spawner_ && spawner_->isDone(); };
    while (!isBuilt() && pace.takeBatch()) {
        for (int step = 0; step < Pace::kBatch && !isBuilt() && !hasErrors(problems_); ++step, ++stepsDone_) {
            if (spawner_) {
                buildNext();
            } else if (!checker_) {
                begin();
            } else if (unchecked_ != Tree::kTop) {
                checkNext();
            } else {
                checkRest();
            }
        }

        const bool hasFailed = hasErrors(problems_);
        for (const Diagnostic& problem : std::exchange(problems_, {})) {
            world_.report(problem);
        }
        if (hasFailed) {
            return Status::Failed;
        }
    }
    return isBuilt() ? Status::Built : Status::UnderWay;
}

float Arrival::progress() const {
    return 0.4f * fetch_.progress() +
           0.55f * std::min(1.0f, static_cast<float>(stepsDone_) / static_cast<float>(stepCount_));
}

void Arrival::begin() {
    const SceneFetch::Read& read = fetch_.read();
    const Prefab& prefab = *read.prefab;

    std::string failure = prefab.failure;
    if (std::cmp_greater_equal(std::ranges::count(authored_.id, '/'), kDeepestPrefabs)) {
        failure = fmt::format("prefabs nest more than {} deep", kDeepestPrefabs);
    } else if (failure.empty() && world_.size() + prefab.size > kMostEntities) {
        failure = fmt::format("with it the game would have more than {} entities, which is the limit",
                              kMostEntities);
    }
    if (!failure.empty()) {
        problems_.push_back(inScene({.entity = authored_.id,
                                     .entityName = world_.name(instance_),
                                     .path = {kPrefabKey},
                                     .message = failure}));
        return;
    }

    problems_ = prefab.readingProblems;
    checker_.emplace(checkerFor(world_, prefab.file.scene, &read.prefabs));
    checker_->checkTop(problems_);
    locateInPrefab();
    unchecked_ = prefab.file.scene.tree().firstChild(Tree::kTop);
    stepCount_ = prefab.file.scene.size() + prefab.size + 1;
}

void Arrival::checkNext() {
    const Scene& scene = fetch_.read().prefab->file.scene;
    checker_->checkEntity(unchecked_, problems_);
    locateInPrefab();
    if (!prefabOf(scene.at(unchecked_)).empty()) {
        nested_.push_back(&scene.at(unchecked_));
    }
    unchecked_ = scene.tree().next(unchecked_, Tree::kTop);
}

void Arrival::checkRest() {
    const SceneFetch::Read& read = fetch_.read();
    checker_->checkPrefabs(nested_, problems_);
    locateInPrefab();

    const Value overrides = authored_.extras[kOverridesKey];
    for (const Member& override : overrides.members()) {
        Diagnostics found;
        checker_->checkOverride(authored_, override, found);
        std::ranges::transform(found, std::back_inserter(problems_),
                               [&](const Diagnostic& each) { return inScene(each); });
    }
    spawner_.emplace(world_, read.prefabs.contentsOf(*read.prefab), authored_, instance_,
                     MemberSpawner::Timing::Later);
}

void Arrival::buildNext() {
    const Entity member = spawner_->spawnNext();
    if (!member || !world_.hasInitFailures()) {
        return;
    }

    for (Diagnostic& failure : world_.initFailures(member)) {
        failure.entity.erase(0, authored_.id.size() + 1);
        problems_.push_back(std::move(failure));
    }
    locateInPrefab();
}

void Arrival::locateInPrefab() {
    if (!problems_.empty()) {
        fetch_.read().prefab->file.locate(problems_);
    }
}

Diagnostic Arrival::inScene(Diagnostic problem) const {
    problem.file = world_.scenePath();
    return problem;
}

} // namespace diorama
