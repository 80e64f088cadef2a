#include "editor/model/change_command.h"

#include "editor/model/undoable_source.h"

#include <algorithm>

namespace diorama {
namespace {

bool setSamePlace(const Edit& a, const Edit& b) {
    return std::holds_alternative<SetValue>(a) && std::holds_alternative<SetValue>(b) &&
           subjectOf(a) == subjectOf(b) && std::ranges::equal(pathOf(a), pathOf(b));
}

} // namespace

ChangeCommand::ChangeCommand(UndoableSource& source, Change change)
    : QUndoCommand(change.label), source_(source), change_(std::move(change)),
      selectionBefore_(source.sharedSelection()) {
    for (const Edit& edit : change_.edits) {
        if (const auto* set = std::get_if<SetValue>(&edit); set != nullptr) {
            originalValues_.emplace_back(
                SetValue{set->id, set->path, source.authored(set->id).get(set->path)});
        }
    }
}

Result<void> ChangeCommand::perform(UndoableSource& source, Change change) {
    std::unique_ptr<ChangeCommand> command(new ChangeCommand(source, std::move(change)));

    // It is applied before it is pushed, because pushing throws away what could be redone.
    return source.apply(command->change_.edits, command->change_.selection).map([&](Edits inverses) {
        command->inverses_ = std::move(inverses);
        command->selectionAfter_ = source.sharedSelection();
        command->applied_ = true;
        Q_EMIT source.committed(command->change_.edits);
        Q_EMIT source.idsChanged(command->change_.idChange);
        source.history().push(command.release());
    });
}

void ChangeCommand::forEachEdit(const std::function<void(Edit&)>& visit) {
    for (Edits* edits : {&change_.edits, &inverses_, &originalValues_}) {
        std::ranges::for_each(*edits, visit);
    }
}

void ChangeCommand::undo() {
    applied_ = false;
    applyOrGiveUp(inverses_, *selectionBefore_);
    Q_EMIT source_.idsChanged(reversed(change_.idChange));
    setFilesDone(false);
}

void ChangeCommand::redo() {
    if (!std::exchange(applied_, true)) {
        setFilesDone(true);
        inverses_ = applyOrGiveUp(change_.edits, *selectionAfter_);
        Q_EMIT source_.idsChanged(change_.idChange);
    }
}

void ChangeCommand::setFilesDone(bool areDone) {
    std::vector<std::shared_ptr<FileOperation>> operations = change_.fileOperations;
    if (!areDone) {
        std::ranges::reverse(operations);
    }

    for (const std::shared_ptr<FileOperation>& operation : operations) {
        if (const Result<void> outcome = operation->setDone(areDone); !outcome) {
            Q_EMIT source_.notice(toQt(outcome.error()));
        }
    }
    if (!operations.empty()) {
        Q_EMIT source_.filesChanged();
    }
}

Edits ChangeCommand::applyOrGiveUp(const Edits& edits, const Ids& selection) {
    source_.preview({});
    Result<Edits> inverses = source_.apply(edits, selection);
    if (inverses) {
        Q_EMIT source_.committed(edits);
    } else {
        setObsolete(true);
        Q_EMIT source_.notice(QString::fromStdString(inverses.error()));
    }
    return std::move(inverses).value_or(Edits());
}

bool ChangeCommand::mergeWith(const QUndoCommand* command) {
    const auto& next = static_cast<const ChangeCommand&>(*command);
    if (next.change_.gesture != change_.gesture) {
        return false;
    }

    // An import goes by the name of what was done with the file.
    if (!changesScene() && next.changesScene()) {
        setText(next.text());
    }
    std::ranges::copy(next.change_.fileOperations, std::back_inserter(change_.fileOperations));

    if (std::ranges::equal(change_.edits, next.change_.edits, setSamePlace)) {
        change_.edits = next.change_.edits;
        setObsolete(change_.edits == originalValues_ && change_.fileOperations.empty());
    } else {
        change_.edits.insert(change_.edits.end(), next.change_.edits.begin(), next.change_.edits.end());
        inverses_.insert(inverses_.begin(), next.inverses_.begin(), next.inverses_.end());
    }
    selectionAfter_ = next.selectionAfter_;
    return true;
}

} // namespace diorama
