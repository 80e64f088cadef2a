#include "serialization/scene_assembler.h"

#include "assets/utf8.h"
#include "engine/scene/check.h"
#include "serialization/json/json_writer.h"
#include <algorithm>

namespace diorama {

namespace {

/// An entity's extras or the top of a scene, with one more line in its note.
Value withNoteLine(const Value& owner, const std::string& line) {
    const Value old = owner[kNoteKey];
    std::string note(old.text());
    if (!old.isText() && !old.isNull()) {
        appendJson(note, old);
    }
    return owner.with(kNoteKey, note.empty() ? line : note + '\n' + line);
}

/// For an IdIndex, which counts them from 1.
auto idsIn(const std::deque<SceneEntity>& entities) {
    return [&entities](std::uint32_t number) { return std::string_view(entities[number - 1].id); };
}

} // namespace

void SceneAssembler::take(EntityReader& reader) {
    // The index of a huge scene is too large for the processor's cache.
    constexpr std::size_t kLookAhead = 8;

    std::vector<WrittenEntity>& entities = reader.entities();
    for (std::size_t index = 0; index < entities.size(); ++index) {
        if (index + kLookAhead < entities.size()) {
            read_.items.prefetch(entities[index + kLookAhead].entity.id);
        }
        add(entities[index]);
    }
    entities.clear();
    isRespelt_ |= reader.hasRespelt();
}

void SceneAssembler::add(WrittenEntity& written) {
    const std::size_t item = read_.parents.size();
    if (written.stray) {
        read_.extras.strays.push_back(
            {std::to_string(item + read_.extras.strays.size()), std::move(*written.stray)});
        return;
    }

    const std::string& id = read_.entities.emplace_back(std::move(written.entity)).id;
    if (id.empty() || !read_.items.tryAdd(id, static_cast<std::uint32_t>(item + 1), idsIn(read_.entities)) ||
        !written.oddId.isNull()) {
        read_.unnamed.emplace_back(item, written.oddId);
    }

    // Siblings mostly stand together.
    const std::string_view parent = written.parent.text();
    const std::ptrdiff_t last = item > 0 ? read_.parents.back() : kNoItem;
    const bool isSibling = last != kNoItem && read_.entities[last].id == parent;
    read_.parents.push_back(isSibling ? last : itemWith(parent));
    if (read_.parents.back() == kNoItem && !written.parent.isNull()) {
        read_.unlinked.emplace_back(item, std::move(written.parent));
    }
}

Scene SceneAssembler::finish(const Value& top) {
    keepTop(top);
    keepComments();
    const std::map<std::size_t, std::string> newIds = chooseNewIds();
    linkParents();
    breakCycles();

    for (const auto& [item, id] : newIds) {
        read_.entities[item].id = id;
    }
    return {std::move(read_.entities), std::exchange(read_.parents, {}), std::move(read_.extras),
            newIds.empty() ? std::move(read_.items) : IdIndex()};
}

std::ptrdiff_t SceneAssembler::itemWith(std::string_view id) const {
    return id.empty() ? kNoItem
                      : static_cast<std::ptrdiff_t>(read_.items.find(id, idsIn(read_.entities))) - 1;
}

void SceneAssembler::keepTop(const Value& top) {
    const Value version = top["diorama"];
    if (version.isNull()) {
        diagnostics_.push_back(
            {.severity = Severity::Warning,
             .path = {"diorama"},
             .message = fmt::format("the format version is missing, so {} is assumed", kFormatVersion)});
    }

    const bool isOurs = version.isNull() || isReadableVersion(version);
    read_.extras.members = (isOurs ? top.without("diorama") : top).without("entities");

    // Saving puts it into the list, where a lone entity written without brackets belongs.
    if (const Value entities = top["entities"]; !entities.isList() && !entities.isNull()) {
        read_.extras.strays.push_back({{}, entities});
    }
}

void SceneAssembler::keepComments() {
    std::map<std::optional<std::size_t>, std::string> notes;
    for (const auto& [text, item] : comments_) {
        std::string& note = notes[item < read_.entities.size() ? item : std::nullopt];
        note += (note.empty() ? "" : "\n") + validUtf8(text);
    }

    for (const auto& [item, note] : notes) {
        Value& owner = item ? read_.entities[*item].extras : read_.extras.members;
        owner = withNoteLine(owner, note);
    }
}

std::map<std::size_t, std::string> SceneAssembler::chooseNewIds() {
    std::map<std::size_t, std::string> ids;
    for (const auto& [item, oddId] : read_.unnamed) {
        const std::string& wanted = read_.entities[item].id;
        const std::string id =
            oddId.isNumber() && std::cmp_equal(itemWith(wanted), item) ? wanted : freshId();
        source_.addAlias(id, item);
        reportId(item, oddId, id);
        ids.emplace_hint(ids.end(), item, id);
    }
    return ids;
}

void SceneAssembler::reportId(std::size_t item, const Value& oddId, const std::string& newId) {
    SceneEntity& entity = read_.entities[item];
    const std::string& wanted = entity.id;
    const Value written = oddId.isNull() && !wanted.empty() ? Value(wanted) : oddId;
    if (written.isNull()) {
        return;
    }

    Diagnostic error{.entity = newId, .entityName = entity.label(), .path = {"id"}};
    if (!wanted.empty() && std::cmp_not_equal(itemWith(wanted), item)) {
        error.message = fmt::format("the id '{}' is a duplicate: '{}' has it already", wanted,
                                    read_.entities[itemWith(wanted)].label());
        error.fix = "give each entity its own";
    } else {
        error.message = "expected text without '/' that is not empty, found " + describe(written);
    }
    diagnostics_.push_back(std::move(error));

    if (wanted != newId && written != Value("")) {
        entity.extras = entity.extras.with(kFormerIdKey, written);
    }
}

std::string SceneAssembler::freshId() {
    std::string id;
    do {
        id = makeId_ ? makeId_() : "#" + std::to_string(++counter_);
    } while (itemWith(id) != kNoItem);
    return id;
}

void SceneAssembler::linkParents() {
    for (const auto& [item, parent] : read_.unlinked) {
        read_.parents[item] = itemWith(parent.text());
        if (read_.parents[item] == kNoItem && !linkToMember(item, parent.text())) {
            holdParent(item);
        }
    }
}

bool SceneAssembler::linkToMember(std::size_t item, std::string_view parent) {
    const std::ptrdiff_t instance = itemWith(instanceIdOf(parent));
    if (instance == kNoItem || prefabOf(read_.entities[instance]).empty()) {
        return false;
    }

    read_.parents[item] = instance;
    read_.entities[item].set(Path{kInnerParentKey}, std::string(memberKeyOf(parent)));
    return true;
}

void SceneAssembler::breakCycles() {
    const std::vector<std::ptrdiff_t>& parents = read_.parents;
    std::vector<std::ptrdiff_t> reachedFrom(parents.size(), kNoItem);
    for (std::ptrdiff_t start = 0; start < std::ssize(parents); ++start) {
        std::ptrdiff_t item = start;
        for (; item != kNoItem && reachedFrom[item] == kNoItem; item = parents[item]) {
            reachedFrom[item] = start;
        }
        if (item != kNoItem && reachedFrom[item] == start) {
            holdParent(item);
        }
    }
}

/// The entity becomes a root, and keeps the parent that was written until someone moves it.
void SceneAssembler::holdParent(std::size_t item) {
    const auto unlinked =
        std::ranges::lower_bound(read_.unlinked, item, {}, &std::pair<std::size_t, Value>::first);
    const bool wasLinkedAtOnce = unlinked == read_.unlinked.end() || unlinked->first != item;
    const Value written = wasLinkedAtOnce ? Value(read_.entities[read_.parents[item]].id) : unlinked->second;

    read_.parents[item] = kNoItem;
    Value& extras = read_.entities[item].extras;
    extras = extras.without(kInnerParentKey).with("parent", written);
}

} // namespace diorama
