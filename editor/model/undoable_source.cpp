#include "editor/model/undoable_source.h"

#include "editor/model/change_command.h"
#include "editor/model/text.h"

namespace diorama {

namespace {

void keepUntouchedLanes(SetValue& set, const SetValue& replaced, const Field& field,
                        const SceneEntity& onto) {
    const Value usual = field.encode(field.initial);
    const Value before = replaced.value.value_or(usual);
    const Value written = onto.get(set.path).value_or(usual);

    const Value wanted = set.value.value_or(usual);
    std::vector<Value> lanes(wanted.items().begin(), wanted.items().end());
    for (std::size_t lane = 0; lane < std::min({lanes.size(), before.items().size(), written.items().size()});
         ++lane) {
        if (lanes[lane] == before.items()[lane]) {
            lanes[lane] = written.items()[lane];
        }
    }
    set.value = Value::list(std::move(lanes));
}

} // namespace

Edits MadeChange::editsOnto(const Schema& schema,
                            const std::function<SceneEntity(const std::string& id)>& authored) const {
    std::map<std::pair<std::string, Path>, const SetValue*> earliest;
    for (const Edit& edit : replaced) {
        const auto& set = std::get<SetValue>(edit);
        earliest.emplace(std::pair(set.id, set.path), &set);
    }

    Edits own = edits;
    for (Edit& edit : own) {
        auto* set = std::get_if<SetValue>(&edit);
        const Field* field = set != nullptr && set->value && earliest.contains({set->id, set->path})
                                 ? schema.fieldAt(set->path)
                                 : nullptr;
        if (field != nullptr && (field->type == FieldType::Vec3 || field->type == FieldType::Vec4)) {
            keepUntouchedLanes(*set, *earliest.at({set->id, set->path}), *field, authored(set->id));
        }
    }
    return own;
}

Result<void> UndoableSource::submit(Change change) {
    preview({});
    rewrite(change);
    if (group_.depth > 0) {
        change.label = group_.label;
        change.gesture = group_.gesture;
    }

    Result<void> outcome = carryOut(std::move(change));
    if (!outcome) {
        Q_EMIT notice(toQt(outcome.error()));
    }
    return outcome;
}

Result<void> UndoableSource::carryOut(Change change) {
    Result<Edits> edits = change.isChecked ? translate(change.edits) : std::move(change.edits);
    if (!edits) {
        return tl::unexpected(edits.error());
    }

    // An edit that changes nothing now may still matter after the edits before it, so all must be idle.
    if (change.fileOperations.empty() &&
        std::ranges::all_of(*edits, [&](const Edit& edit) { return changesNothing(edit); })) {
        return {};
    }

    if (change.isChecked) {
        for (const Edit& edit : change.edits) {
            if (Result<void> checked = checkValue(edit); !checked) {
                return checked;
            }
        }
    }

    change.edits = std::move(*edits);
    const bool staysClean = change.edits.empty() && !isModified();
    return ChangeCommand::perform(*this, std::move(change)).map([&] {
        // The clean state may have been among the steps that could be redone.
        if (staysClean && history_.cleanIndex() < 0) {
            history_.setClean();
        }
    });
}

bool UndoableSource::isModified() const {
    const auto [first, last] = std::minmax({history_.cleanIndex(), history_.index()});
    for (int step = first; step < last; ++step) {
        if (step < 0 || static_cast<const ChangeCommand*>(history_.command(step))->changesScene()) {
            return true;
        }
    }
    return false;
}

void UndoableSource::rewriteHistory(const Rewrite& rewrite, InstanceIndex instances) {
    const auto forEachEdit = [this](const std::function<void(Edit&)>& visit) {
        for (int step = 0; step < history_.count(); ++step) {
            // QUndoStack hands out its commands only as constants.
            const_cast<ChangeCommand*>(static_cast<const ChangeCommand*>(history_.command(step)))
                ->forEachEdit(visit);
        }
    };

    forEachEdit([&](const Edit& edit) { instances.add(edit); });
    forEachEdit([&](Edit& edit) { edit = rewrite.appliedTo(std::move(edit), instances); });
}

bool UndoableSource::changesNothing(const Edit& edit) const {
    const Entity entity = world().find(subjectOf(edit));
    if (const auto* move = std::get_if<MoveEntity>(&edit); move != nullptr && entity) {
        return world().id(world().parent(entity)) == move->parent &&
               world().id(world().nextSibling(entity)) == move->before;
    }

    const auto* set = std::get_if<SetValue>(&edit);
    return set != nullptr && entity && !set->path.empty() && authored(set->id).get(set->path) == set->value;
}

Result<void> UndoableSource::checkValue(const Edit& edit) const {
    const auto* set = std::get_if<SetValue>(&edit);
    const auto field =
        set != nullptr && set->value ? world().fieldAt(set->path, authored(set->id).components) : nullptr;
    if (field == nullptr) {
        return {};
    }

    const auto decoded = field->decode(*set->value);
    return decoded ? Result<void>() : failure("{}: {}", pathText(set->path), decoded.error().explanation());
}

void UndoableSource::preview(const Edits& edits) {
    endAudition();
    if (!previewInverses_.empty()) {
        apply(std::exchange(previewInverses_, {}), std::nullopt);
    }
    if (!edits.empty()) {
        previewInverses_ = translate(edits)
                               .and_then([&](const Edits& stored) { return apply(stored, std::nullopt); })
                               .value_or(Edits());
    }
}

std::vector<MadeChange> UndoableSource::changesMade() const {
    std::vector<MadeChange> changes;
    changes.reserve(history_.index());
    for (int step = 0; step < history_.index(); ++step) {
        changes.push_back(static_cast<const ChangeCommand*>(history_.command(step))->made());
    }
    return changes;
}

Result<Edits> UndoableSource::apply(const Edits& edits, const std::optional<Ids>& selection) {
    Result<Edits> inverses = change(edits);
    if (inverses) {
        select(selection.value_or(this->selection()));
    }
    return inverses;
}

void UndoableSource::beginGroup(const QString& label) {
    if (group_.depth == 0) {
        group_ = {label, beginGesture(), history_.index()};
    }
    ++group_.depth;
}

void UndoableSource::endGroup(bool keeps) {
    if (--group_.depth > 0 || keeps || history_.index() == group_.stepsBefore) {
        return;
    }

    // Redoing a step that is obsolete only drops it.
    history_.setIndex(group_.stepsBefore);
    while (history_.canRedo()) {
        const_cast<QUndoCommand*>(history_.command(history_.index()))->setObsolete(true);
        history_.redo();
    }
}

} // namespace diorama
