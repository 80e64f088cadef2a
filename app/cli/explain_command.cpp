#include "app/cli/commands.h"
#include "app/run/output.h"
#include "engine/scene/diff.h"
#include "engine/scene/overrides.h"
#include "engine/world/liveness.h"
#include "engine/world/mirror.h"
#include "serialization/game.h"

#include <fmt/ranges.h>

#include "app/run/taped_run.h"
#include "engine/history/inquiry.h"
#include "engine/world/fields.h"
#include "serialization/storage_file.h"
#include <algorithm>

namespace diorama {
namespace {

std::string labelled(const char* label, const Names& names) {
    return names.empty() ? "" : fmt::format("; {} {}", label, fmt::join(names, ", "));
}

std::string explainPipeline(const World& world) {
    std::string text = "Pipeline, in the order in which a frame runs it:\n";
    for (const Pipeline::Stage& stage : world.pipeline().stages()) {
        const std::string indent(2 * (stage.depth + 1), ' ');
        text += indent + stage.name + '\n';

        for (const auto& [system, step, milliseconds] : stage.entries) {
            text += fmt::format("{}  - system {}, of the policy {}{}{}\n", indent, system.type->name,
                                system.broughtBy->name, labelled("needs", step->needs),
                                labelled("provides", step->provides));
        }
    }
    return text;
}

std::string explainHiddenNames(const Schema& schema) {
    std::string text;
    for (const auto& [kind, name] : schema.hiddenBuiltins()) {
        text += fmt::format("The project's {} '{}' hides the built-in one, which is now called '{}'.\n", kind,
                            name, hiddenName(name));
    }
    return text;
}

std::string explainPolicies(const Recipe& recipe) {
    std::string text = "Policies:\n";
    for (const Policy* policy : recipe.policies) {
        const Names requirers = recipe.requirersOf(*policy);
        text += "  " + policy->name +
                (requirers.empty() ? "" : fmt::format(" (required by {})", fmt::join(requirers, ", "))) +
                '\n';
    }
    return text;
}

std::string explainTransforms(const World& world, Entity entity) {
    const auto namesOf = [&](const std::vector<ComponentId>& components) {
        return fmt::to_string(fmt::join(world.schema().namesOf(components), ", "));
    };

    std::string text = "Init transforms, in order:\n";
    for (const InitTransform* transform : world.recipe(entity).transforms) {
        text += fmt::format("  {} ({} -> {}): {}\n", transform->name,
                            fmt::join(inputNamesOf(world.schema(), *transform), ", "),
                            namesOf(transform->outputs), nameOf(world.stateOf(entity, *transform)));
    }
    return text;
}

/// `past` is null for a World that has not played.
std::string explainLiveness(const World& world, const Inquiry* past, const std::string& name,
                            const Path& path, const std::vector<Obstacle>& obstacles) {
    Names reasons;
    for (const Obstacle& obstacle : obstacles) {
        reasons.push_back(past != nullptr ? past->textOf(obstacle, world, path) : obstacle.text(world));
    }
    return fmt::format("  {}: {}{}\n", name, reasons.empty() ? "live" : "not live, because ",
                       fmt::join(reasons, " and "));
}

/// An item goes by its first field too, which says more than its key.
std::string explainItems(const World& world, const Inquiry* past, Entity entity, const ComponentType& type) {
    std::string text;
    for (const std::shared_ptr<ListItem>& item : world.items(entity, type.id)) {
        const Field& first = type.fields.front();
        const std::string name =
            fmt::format("{}.{} ({})", type.name, item->key, first.encode(first.get(item->data())).text());
        text += explainLiveness(world, past, name, componentPath(type.name) / item->key,
                                whyNotLive(world, entity, type.id, item.get()));
    }
    return text.empty() ? fmt::format("  {}: an empty list\n", type.name) : text;
}

std::string explainChanges(const World& world, const Inquiry& past, Entity entity) {
    std::vector<Path> paths{{"active"}, {"name"}, {"parent"}, {"policies"}};
    for (const ComponentId component : world.recipe(entity).components) {
        const ComponentType& type = world.schema().components[component];
        std::vector<Path> owners{componentPath(type.name)};
        if (type.isList()) {
            owners.clear();
            for (const std::shared_ptr<ListItem>& item : world.items(entity, component)) {
                owners.push_back(componentPath(type.name) / item->key);
            }
        }
        for (const Path& owner : owners) {
            paths.push_back(owner / kEnabledKey);
            std::ranges::transform(type.fields, std::back_inserter(paths),
                                   [&](const Field& field) { return owner / field.name; });
        }
    }

    const std::string life = past.lifeOf(world.id(entity));
    std::string text = life.empty() ? "" : fmt::format("  it was {}\n", life);
    for (const Path& path : paths) {
        if (const std::optional<FieldChange> change = past.lastChangeOf(world.id(entity), path)) {
            text +=
                fmt::format("  {}: {}, set {}\n", pathText(path), shortText(change->value), change->text());
        }
    }
    return fmt::format("Last changes, up to frame {}:\n{}", world.frame(), text.empty() ? "  none\n" : text);
}

std::string explainComponents(const World& world, const Inquiry* past, Entity entity,
                              const SceneEntity& authored) {
    const Recipe& recipe = world.recipe(entity);

    std::string text = "Components:\n";
    for (const ComponentId component : recipe.components) {
        if (const ComponentType& type = world.schema().components[component]; !type.derived) {
            text += type.isList() ? explainItems(world, past, entity, type)
                                  : explainLiveness(world, past, type.name, componentPath(type.name),
                                                    whyNotLive(world, entity, component));
        }
    }

    for (const Member& component : authored.components.members()) {
        if (const ComponentType* type = world.schema().authored(component.key);
            type == nullptr || !recipe.has(type->id)) {
            text += fmt::format("  {}: not spawned, because {}\n", component.key,
                                type == nullptr ? "it is unknown" : "no policy of the entity uses it");
        }
    }
    return text;
}

std::string explainPrefab(const Mirror& mirror, const std::string& id) {
    const SceneEntity instance = mirror.find(instanceIdOf(id));
    if (prefabOf(instance).empty()) {
        return {};
    }

    std::string text =
        fmt::format("{} of the prefab {}\n", isMemberId(id) ? "Part" : "An instance", prefabOf(instance));
    for (const auto& [member, path, value] : overridesOf(instance)) {
        if (member == id || !isMemberId(id)) {
            text += fmt::format("  overridden in {}: {} = {}\n", memberKeyOf(member), pathText(path),
                                exactText(value));
        }
    }
    return text;
}

/// An id names one entity; a name may be shared.
Result<std::string> explainEntities(const World& world, const std::string& wanted,
                                    const std::function<std::string(Entity)>& explain) {
    const bool isId = world.exists(world.find(wanted));
    NearMiss search(wanted);
    Names explanations;

    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if ((isId ? world.id(entity) : world.name(entity)) != wanted) {
            search.consider(world.label(entity));
            continue;
        }

        explanations.push_back(fmt::format("Entity '{}' (id {})\n", world.label(entity), world.id(entity)) +
                               explain(entity));
    }

    if (explanations.empty()) {
        return failure("no entity has the id or the name '{}'{}", wanted, thenSuggest(search.suggestion()));
    }
    return fmt::to_string(fmt::join(explanations, "\n"));
}

/// Empty unless one of that id, or else of that name, has been destroyed.
std::string explainDestroyed(const History& history, const std::string& wanted) {
    std::string text;
    for (const auto& [id, log] : history.logs()) {
        const PartLog* own = log.part(PartLog::kEntityItself);
        if (log.destroyer && (id == wanted || (own != nullptr && own->series[PartLog::kName].valueAt(
                                                                     log.destroyed) == FieldValue(wanted)))) {
            text += fmt::format("Entity '{}' (id {}) was {}\n", wanted, id,
                                Inquiry(history, log.created).lifeOf(id));
        }
    }
    return text;
}

int explainAfterPlaying(const Schema& schema, Target target, const std::string& wanted, RunRequest request,
                        Diagnostics& diagnostics) {
    // A look at a game must not change what its player has stored.
    WorldServices services{.report = [](const Diagnostic& diagnostic) { report(std::span(&diagnostic, 1)); }};
    usePrivateStorage(Value::object({}), services);
    TapedRun taped;
    if (!taped.prepare(request, target, services, diagnostics)) {
        return report(diagnostics);
    }

    Game game(schema, target.project, std::move(services));
    World& world = game.world();
    History history(world);
    std::ranges::copy(game.problems(), std::back_inserter(diagnostics));
    game.spawnFile(target.scene, diagnostics);
    if (report(diagnostics) != kExitFine) {
        return kExitErrors;
    }

    world.refresh();
    history.endLoading();
    if (request.shuffleSeed) {
        world.shuffle(*request.shuffleSeed);
    }
    taped.attach(world, request.options);
    const int played = report(play(world, request.options).map([](const PlayResult& /*result*/) {}));

    const Inquiry past(history, history.lastFrame());
    Result<std::string> text = explainEntities(world, wanted, [&](Entity entity) {
        return explainPolicies(world.recipe(entity)) + explainTransforms(world, entity) +
               explainComponents(world, &past, entity, {}) + explainChanges(world, past, entity);
    });
    if (const std::string gone = text ? "" : explainDestroyed(history, wanted); !gone.empty()) {
        text = gone;
    }
    const int written =
        report(text.and_then([](const std::string& words) { return writeOutput("-", words); }));
    return std::max({played, written, world.hasReportedErrors() ? kExitErrors : kExitFine});
}

} // namespace

int explainCommand(const Schema& schema, const fs::path& target, const std::string& entity,
                   std::optional<std::uint64_t> frames, const std::string& replay) {
    Diagnostics diagnostics;
    const std::optional<Target> resolved = resolveTarget(target, diagnostics);
    if (!resolved) {
        return report(diagnostics);
    }

    if (frames || !replay.empty()) {
        return explainAfterPlaying(schema, *resolved, entity,
                                   {.options = {.headless = true, .frames = frames}, .replay = replay},
                                   diagnostics);
    }

    Game game(schema, resolved->project);
    std::optional<SceneFile> file = readSceneFile(resolved->scene, game.world().schema(), diagnostics);
    if (!file) {
        return report(diagnostics);
    }

    // As in the editor, broken entities exist too, since they are the ones that need explaining.
    const Mirror mirror(file->scene, game.world());
    std::ranges::copy(game.problems(), std::back_inserter(diagnostics));
    std::ranges::move(mirror.problems(), std::back_inserter(diagnostics));
    file->source.locate(diagnostics);

    const World& world = game.world();
    const auto explain = [&](Entity each) {
        return explainPrefab(mirror, world.id(each)) + explainPolicies(world.recipe(each)) +
               explainTransforms(world, each) +
               explainComponents(world, nullptr, each, mirror.find(world.id(each)));
    };
    const Result<std::string> text =
        entity.empty() ? explainPipeline(world) : explainEntities(world, entity, explain);
    const std::string hidden = explainHiddenNames(game.world().schema());
    const int status =
        report(text.and_then([&](const std::string& words) { return writeOutput("-", words + hidden); }));
    return std::max(status, report(diagnostics));
}

} // namespace diorama
