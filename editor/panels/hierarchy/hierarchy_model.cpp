#include "editor/panels/hierarchy/hierarchy_model.h"

#include "editor/commands/operations.h"
#include "editor/commands/value_operations.h"
#include "editor/extension/entity_drops.h"
#include "editor/panels/hierarchy/entity_search.h"
#include "editor/widgets/theme.h"

#include <QMimeData>
#include <QScopedValueRollback>
#include <algorithm>

namespace diorama {
namespace {

/// Each change of rows costs the view a pass over all of them, so beyond this a reset is faster.
constexpr std::ptrdiff_t kMostRowChanges = 8;
/// In a small scene, where that is cheap, it keeps a busy game from resetting the view in every frame.
constexpr std::ptrdiff_t kRowPassBudget = 100'000;

} // namespace

HierarchyModel::HierarchyModel(CurrentSource& source, QObject* parent)
    : QAbstractItemModel(parent), source_(source) {
    connect(&source, &CurrentSource::reset, this, &HierarchyModel::rebuild);
    connect(&source, &CurrentSource::edited, this, &HierarchyModel::follow);
    rebuild();
}

void HierarchyModel::setSearch(const QString& words) {
    if (std::exchange(search_, words.trimmed()) != words.trimmed()) {
        rebuild();
    }
}

QModelIndex HierarchyModel::indexOf(std::string_view id) const {
    const Row* row = isFollowing_ ? rows_.find(id) : rows_.reach(source_->world(), id);
    return row != nullptr ? indexOf(*row) : QModelIndex();
}

QItemSelection HierarchyModel::knownRowsOf(std::span<const Entity> entities) const {
    Column<bool> isAmong;
    for (const Entity entity : entities) {
        isAmong.make(entity.index) = true;
    }
    const auto isWanted = [&](const Row* row) { return isAmong.make(source_->world().find(row->id).index); };

    QItemSelection runs;
    for (std::vector<const Row*> parents{&rows_.top()}; !parents.empty();) {
        const std::vector<Row*>& siblings = parents.back()->children;
        parents.pop_back();
        std::ranges::copy_if(siblings, std::back_inserter(parents),
                             [](const Row* row) { return !row->children.empty(); });

        for (auto first = std::ranges::find_if(siblings, isWanted); first != siblings.end();) {
            const auto end = std::find_if_not(first, siblings.end(), isWanted);
            runs.append({indexOf(**first), indexOf(*end[-1])});
            first = std::find_if(end, siblings.end(), isWanted);
        }
    }
    return runs;
}

Ids HierarchyModel::selectedWithoutRows() const {
    Ids ids;
    std::ranges::copy_if(source_->selection(), std::back_inserter(ids),
                         [&](const std::string& id) { return !hasRowFor(id); });
    return ids;
}

QModelIndex HierarchyModel::index(int row, int column, const QModelIndex& parent) const {
    const std::vector<Row*>& children = rows_.childrenOf(source_->world(), rowAt(parent));
    return column == 0 && row >= 0 && row < std::ssize(children) ? createIndex(row, 0, children[row])
                                                                 : QModelIndex();
}

QModelIndex HierarchyModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(*rowAt(child).parent) : QModelIndex();
}

int HierarchyModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(rows_.childrenOf(source_->world(), rowAt(parent)).size());
}

QVariant HierarchyModel::data(const QModelIndex& index, int role) const {
    const World& world = source_->world();
    const Entity entity = world.find(idAt(index));
    if (!entity) {
        return {};
    }

    switch (role) {
    case Qt::DisplayRole:
        return !isSearching() && world.firstChild(entity) && !hasChildren(index)
                   ? tr("%1 (search for what is deeper)").arg(toQt(world.label(entity)))
                   : toQt(world.label(entity));
    case Qt::EditRole:
        return toQt(world.name(entity));
    case Qt::CheckStateRole:
        return world.active(entity) ? Qt::Checked : Qt::Unchecked;
    case Qt::DecorationRole:
        return iconOf(entity);
    case kParentsRole:
        return isSearching() ? parentsOf(entity) : QString();
    case Qt::ForegroundRole:
        return world.activeInHierarchy(entity) ? QVariant() : theme::kDimText;
    default:
        return {};
    }
}

QIcon HierarchyModel::iconOf(Entity entity) const {
    const World& world = source_->world();
    if (!prefabOf(source_->authored(world.id(entity))).empty()) {
        return theme::icon("scene");
    }

    for (const IconChoice& choose : icons_ | std::views::reverse) {
        if (const QString name = choose(world, entity); !name.isEmpty()) {
            return theme::icon(name);
        }
    }
    return theme::entityIcon(world.recipe(entity));
}

QString HierarchyModel::parentsOf(Entity entity) const {
    constexpr qsizetype kMostNamed = 4;
    const World& world = source_->world();
    QStringList names;
    for (Entity above = world.parent(entity); above && names.size() < kMostNamed;
         above = world.parent(above)) {
        names << toQt(world.label(above));
    }
    return names.isEmpty() ? QString() : tr("in %1").arg(names.join(" ‹ "));
}

bool HierarchyModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const std::string id = idAt(index);
    if (role == Qt::CheckStateRole) {
        ValueOperations(*source_).setActive({id}, value.toInt() == Qt::Checked);
    } else {
        ValueOperations(*source_).rename(id, value.toString().toStdString());
    }
    return true;
}

Qt::ItemFlags HierarchyModel::flags(const QModelIndex& index) const {
    // Saying which are leaves spares the view a search for each, whenever it lays out the rows.
    const Qt::ItemFlags own = (hasChildren(index) ? Qt::NoItemFlags : Qt::ItemNeverHasChildren) |
                              Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable |
                              Qt::ItemIsUserCheckable;
    if (isSearching()) {
        return index.isValid() ? own : Qt::NoItemFlags;
    }
    return index.isValid() ? own | Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled : Qt::ItemIsDropEnabled;
}

QStringList HierarchyModel::mimeTypes() const {
    return {DraggedIds::kType};
}

QMimeData* HierarchyModel::mimeData(const QModelIndexList& indexes) const {
    Ids ids;
    for (const QModelIndex& index : indexes) {
        ids.push_back(idAt(index));
    }

    if (!ids.empty() && std::ranges::count(source_->selection(), ids.front()) > 0) {
        std::ranges::move(selectedWithoutRows(), std::back_inserter(ids));
    }
    return new DraggedIds(std::move(ids));
}

bool HierarchyModel::canDropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int /*row*/,
                                     int /*column*/, const QModelIndex& parent) const {
    const World& world = source_->world();
    const Entity target = world.find(idAt(parent));
    const auto* dragged = dynamic_cast<const DraggedIds*>(data);

    return dragged != nullptr && std::ranges::none_of(dragged->ids, [&](const std::string& id) {
               return world.isWithin(target, world.find(id));
           });
}

bool HierarchyModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                  const QModelIndex& parent) {
    if (!canDropMimeData(data, action, row, column, parent)) {
        return false;
    }

    const std::string newParent = idAt(parent);
    const std::string before = idAt(index(row, 0, parent));
    Operations(*source_).move(static_cast<const DraggedIds*>(data)->ids, newParent, before);
    return true;
}

HierarchyModel::Row& HierarchyModel::rowAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Row*>(index.internalPointer()) : rows_.top();
}

QModelIndex HierarchyModel::indexOf(const Row& row) const {
    return &row == &rows_.top() ? QModelIndex() : createIndex(row.number, 0, &row);
}

void HierarchyModel::rebuild() {
    beginResetModel();
    if (isSearching()) {
        rows_.showList(source_->world(), matches());
    } else {
        rows_.showTree(source_->world());
    }
    endResetModel();
}

std::vector<Entity> HierarchyModel::matches() const {
    const World& world = source_->world();
    const EntitySearch search(search_);
    std::vector<Entity> found;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if (search.matches(*source_, entity)) {
            found.push_back(entity);
        }
    }

    std::ranges::stable_partition(found, [&](Entity entity) {
        return toQt(world.label(entity)).compare(search_, Qt::CaseInsensitive) == 0;
    });
    return found;
}

void HierarchyModel::follow(const Edits& edits) {
    const auto rowChanges = std::ranges::count_if(edits, [&](const Edit& edit) {
        return pathOf(edit).empty() || (isSearching() && pathOf(edit).front() != kComponentsKey);
    });
    const std::ptrdiff_t affordable =
        std::max(kMostRowChanges, kRowPassBudget / (std::ssize(rows_) + rowChanges + 1));
    const auto touchesRowsTooDeep = [&](const Edit& edit) {
        return pathOf(edit).empty() && (reachesTooDeep(source_->world().find(subjectOf(edit))) ||
                                        (rows_.isCutOff() && comesFromTooDeep(edit)));
    };

    // The World shows only where the last edit left things, so with several an entity could go too deep and
    // come back unnoticed.
    const std::ptrdiff_t followable = rows_.isCutOff() ? 1 : affordable;
    if (rowChanges > (isSearching() ? 0 : followable) || std::ranges::any_of(edits, touchesRowsTooDeep)) {
        rebuild();
        return;
    }

    const QScopedValueRollback following(isFollowing_, true);

    for (const Edit& edit : edits) {
        if (const auto* insertion = std::get_if<InsertEntity>(&edit)) {
            insert(*insertion);
        } else if (const auto* removal = std::get_if<RemoveEntity>(&edit)) {
            remove(*removal);
        } else if (const auto* movement = std::get_if<MoveEntity>(&edit)) {
            move(*movement);
        } else if (const QModelIndex index = indexOf(subjectOf(edit));
                   index.isValid() && std::ssize(edits) <= kMostRowChanges) {
            Q_EMIT dataChanged(index, index);
        }
    }
}

bool HierarchyModel::reachesTooDeep(Entity root) const {
    const World& world = source_->world();
    std::vector<Entity> trail;
    for (Entity above = world.parent(root); above; above = world.parent(above)) {
        trail.push_back(above);
    }
    std::ranges::reverse(trail);

    for (Entity entity = root; entity && std::ssize(trail) <= EntityRows::kDeepest;
         entity = world.next(entity, root)) {
        while (!trail.empty() && trail.back() != world.parent(entity)) {
            trail.pop_back();
        }
        trail.push_back(entity);
    }
    return std::ssize(trail) > EntityRows::kDeepest;
}

bool HierarchyModel::comesFromTooDeep(const Edit& edit) const {
    if (!std::holds_alternative<MoveEntity>(edit)) {
        return std::holds_alternative<RemoveEntity>(edit) && !hasRowFor(subjectOf(edit));
    }

    const World& world = source_->world();
    const Entity root = world.find(subjectOf(edit));
    for (Entity entity = root; entity; entity = world.next(entity, root)) {
        if (!hasRowFor(world.id(entity))) {
            return true;
        }
    }
    return false;
}

void HierarchyModel::insert(const InsertEntity& edit) {
    Row* parent = filledRow(edit.subtree.front().parent);
    if (parent == nullptr || hasRowFor(edit.subtree.front().entity.id)) {
        Q_EMIT closedRowsChanged();
        return;
    }

    const int place = placeFor(*parent, edit.before);
    beginInsertRows(indexOf(*parent), place, place);
    rows_.add(edit.subtree.front().entity.id, *parent, place);
    for (const PlacedEntity& descendant : std::span(edit.subtree).subspan(1)) {
        if (Row* above = filledRow(descendant.parent)) {
            rows_.add(descendant.entity.id, *above, placeFor(*above, {}));
        }
    }
    endInsertRows();
}

void HierarchyModel::remove(const RemoveEntity& edit) {
    if (Row* row = rows_.find(edit.id)) {
        beginRemoveRows(indexOf(*row->parent), row->number, row->number);
        rows_.remove(*row);
        endRemoveRows();
    } else {
        Q_EMIT closedRowsChanged();
    }
}

void HierarchyModel::move(const MoveEntity& edit) {
    Row* row = rows_.find(edit.id);
    Row* parent = filledRow(edit.parent);
    if (row == nullptr) {
        Q_EMIT closedRowsChanged();
        insert({{{{.id = edit.id}, edit.parent}}, edit.before});
        return;
    }
    if (parent == nullptr) {
        remove({edit.id});
        return;
    }

    // Qt declines a move that changes nothing.
    const int place = placeFor(*parent, edit.before);
    if (beginMoveRows(indexOf(*row->parent), row->number, row->number, indexOf(*parent), place)) {
        EntityRows::move(*row, *parent,
                         place < std::ssize(parent->children) ? parent->children[place] : nullptr);
        endMoveRows();
    }
}

HierarchyModel::Row* HierarchyModel::filledRow(std::string_view id) const {
    Row* row = rows_.find(id);
    return row != nullptr && row->isFilled ? row : nullptr;
}

int HierarchyModel::placeFor(const Row& parent, std::string_view before) const {
    const Row* sibling = rows_.find(before);
    return sibling != nullptr && sibling->parent == &parent ? sibling->number
                                                            : static_cast<int>(parent.children.size());
}

} // namespace diorama
