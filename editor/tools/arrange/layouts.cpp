#include "editor/commands/duplicator.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/motion.h"
#include "editor/extension/form.h"
#include "editor/model/selected.h"
#include "editor/tools/arrange/arrange.h"
#include "engine/spatial/placements.h"
#include <random>

namespace diorama {
namespace {

constexpr std::size_t kMostArrayed = 10'000;

Field axisParameter(const char* help) {
    return parameter("axis", 0, {.help = help, .choices = {"x", "y", "z"}});
}

int axisIn(const Value& parameters) {
    return parameters["axis"].text().front() - 'x';
}

float floatIn(const Value& parameters, const char* name) {
    return static_cast<float>(parameters[name].number());
}

Change changeLabelled(const EntitySource& source, const QString& label) {
    return {label.arg(subjectText(source.world(), source.selection()))};
}

void addShift(const EntitySource& source, Entity entity, int axis, float metres, Change& change) {
    std::ranges::move(Movers(source, {&entity, 1}).editsFor({.offset = glm::mat3(metres)[axis]}),
                      std::back_inserter(change.edits));
}

Result<Change> planArray(EntitySource& source, const Value& parameters) {
    const std::vector<Entity> movable = movableOf(source);
    const auto count = static_cast<std::size_t>(parameters["count"].number());
    if (movable.empty()) {
        return failure("Select something that can be moved.");
    }
    if (movable.size() * count > kMostArrayed) {
        return failure("An array may have at most {} things.", kMostArrayed);
    }

    Aabb box;
    for (const Entity entity : movable) {
        box.add(boundsWithDescendants(source.world(), entity));
    }

    const int axis = axisIn(parameters);
    const glm::vec3 edgeToEdge =
        glm::mat3(std::round(box.size()[axis] * 1000) / 1000 + floatIn(parameters, "gap"))[axis];
    const glm::vec3 step = parameters["spacing"].text() == "offset"
                               ? vectorIn(parameters["offset"])
                               : edgeToEdge * (parameters["backwards"].flag() ? -1.0f : 1.0f);

    const Movers movers(source, movable);
    Duplicator duplicator(source, source.selection());
    for (std::size_t copy = 1; copy < count; ++copy) {
        const auto times = static_cast<float>(copy);
        duplicator.addCopies(movers.editsFor(
            {.offset = step * times, .degrees = std::fmod(floatIn(parameters, "turn") * times, 360.0f)}));
    }

    Change change = duplicator.change();
    change.label = changeLabelled(source, QObject::tr("Array %1")).label;
    change.selection->insert(change.selection->begin(), source.selection().begin(), source.selection().end());
    return change;
}

Result<Change> planAlign(EntitySource& source, const Value& parameters) {
    const World& world = source.world();
    const int axis = axisIn(parameters);
    const auto placeOf = [&](Entity entity) {
        const Value side = parameters["side"];
        const Aabb box = boundsWithDescendants(world, entity);
        if (side.text() == "pivot" || side.text() == "centre") {
            return side.text() == "pivot" ? worldMatrixOf(world, entity)[3][axis] : box.centre()[axis];
        }
        return side.text() == "low" ? box.min[axis] : box.max[axis];
    };

    if (source.selection().size() < 2) {
        return failure("Select two or more. They line up with the one that was selected last.");
    }

    Change change = changeLabelled(source, QObject::tr("Align %1"));
    const float wanted = placeOf(world.find(source.current()));
    for (const Entity entity : movableOf(source)) {
        addShift(source, entity, axis, wanted - placeOf(entity), change);
    }
    return change;
}

Result<Change> planDistribute(EntitySource& source, const Value& parameters) {
    const int axis = axisIn(parameters);
    const bool evensGaps = parameters["even"].text() == "gaps";

    struct Span {
        Entity entity;
        float centre;
        float length;
    };

    std::vector<Span> spans;
    float lengths = 0;
    for (const Entity entity : movableOf(source)) {
        const Aabb box = boundsWithDescendants(source.world(), entity);
        lengths +=
            spans.emplace_back(Span{entity, box.centre()[axis], evensGaps ? box.size()[axis] : 0}).length;
    }
    if (spans.size() < 3) {
        return failure("Select three or more. The outer two stay where they are.");
    }
    std::ranges::stable_sort(spans, {}, &Span::centre);

    Change change = changeLabelled(source, QObject::tr("Distribute %1"));
    float start = spans.front().centre - spans.front().length / 2;
    const float gap = (spans.back().centre + spans.back().length / 2 - start - lengths) /
                      static_cast<float>(spans.size() - 1);
    for (const Span& span : spans) {
        addShift(source, span.entity, axis, std::round((start + span.length / 2 - span.centre) * 1e4f) / 1e4f,
                 change);
        start += span.length + gap;
    }
    return change;
}

Result<Change> planRandomise(EntitySource& source, const Value& parameters) {
    std::mt19937 random(static_cast<std::uint32_t>(parameters["seed"].number()));
    const auto within = [&](float reach) {
        return std::round(std::uniform_real_distribution(-1.0f, 1.0f)(random) * reach * 100) / 100;
    };
    const auto eachWithin = [&](const glm::vec3& reach) {
        return glm::vec3{within(reach.x), within(reach.y), within(reach.z)};
    };

    Change change = changeLabelled(source, QObject::tr("Randomise %1"));
    for (const Entity entity : movableOf(source)) {
        const Transform& old = *source.world().get<Transform>(entity);
        const Transform varied{old.position + eachWithin(vectorIn(parameters["move"])),
                               old.rotation + eachWithin(vectorIn(parameters["turn"])),
                               old.scale * (1 + within(floatIn(parameters, "scale")))};
        if (!hasWrongTransform(source, entity)) {
            setTransform(source.authored(source.world().id(entity)), old, varied, change.edits);
        }
    }
    return change;
}

} // namespace

void addLayoutCommands(EditorFeature& feature) {
    const FieldCondition isEdgeToEdge{"spacing", {"edge_to_edge"}};
    feature.commands.push_back(
        {"array",
         QObject::tr("&Array…"),
         arrangeMenuTitle(),
         Qt::CTRL | Qt::SHIFT | Qt::Key_D,
         planArray,
         {parameter("count", 4,
                    {.help = "How many there will be, including the original.",
                     .min = 2,
                     .max = 1000,
                     .step = 0.1}),
          parameter("spacing", 0, {.choices = {"edge_to_edge", "offset"}}),
          parameter("axis", 0, {.choices = {"x", "y", "z"}, .onlyIf = isEdgeToEdge}),
          parameter("backwards", false, {.onlyIf = isEdgeToEdge}),
          parameter("gap", 0.0f, {.unit = "m", .onlyIf = isEdgeToEdge}),
          parameter("offset", glm::vec3(2, 0, 0), {.unit = "m", .onlyIf = {{"spacing", {"offset"}}}}),
          parameter("turn", 0.0f,
                    {.help = "How far each copy is turned about Y from the one before.",
                     .unit = "°",
                     .step = 0.5})},
         QObject::tr("Repeats the selection in a row.")});

    feature.commands.push_back({"align-selection",
                                QObject::tr("A&lign…"),
                                arrangeMenuTitle(),
                                {},
                                planAlign,
                                {axisParameter("The axis along which the entities move."),
                                 parameter("side", 0,
                                           {.help = "The part of each entity that is lined up.",
                                            .choices = {"pivot", "low", "centre", "high"}})},
                                QObject::tr("Lines them up with the one that was selected last.")});

    feature.commands.push_back(
        {"distribute",
         QObject::tr("&Distribute…"),
         arrangeMenuTitle(),
         {},
         planDistribute,
         {axisParameter("The axis along which the entities move."),
          parameter("even", 0,
                    {.help = "Whether to even out the distances between centres, or the gaps.",
                     .choices = {"centres", "gaps"}})},
         QObject::tr("Spreads them evenly between the outer two.")});

    feature.commands.push_back(
        {"randomise",
         QObject::tr("&Randomise…"),
         arrangeMenuTitle(),
         {},
         planRandomise,
         {parameter("move", glm::vec3(0), {.unit = "m", .min = 0}),
          parameter("turn", glm::vec3(0, 180, 0), {.unit = "°", .min = 0, .step = 0.5}),
          parameter("scale", 0.0f,
                    {.help = "At 0.2, each becomes up to a fifth larger or smaller.",
                     .min = 0,
                     .max = 0.95,
                     .step = 0.002}),
          parameter("seed", 1, {.help = "Another number gives another result.", .min = 0, .step = 0.1})},
         QObject::tr("Moves, turns and scales each entity by a random amount, up to these limits.")});
}

} // namespace diorama
