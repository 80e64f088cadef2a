#pragma once

#include "editor/source/entity_source.h"

namespace diorama {

/// Whichever EntitySource the panels show now. It relays that one's signals, and a switch is a `reset`.
class CurrentSource final : public QObject {
    Q_OBJECT

public:
    explicit CurrentSource(EntitySource& source) { switchTo(source); }

    void switchTo(EntitySource& source);

    EntitySource& operator*() const { return *source_; }
    EntitySource* operator->() const { return source_; }

Q_SIGNALS:
    void edited(const diorama::Edits& edits);
    void reset();
    void selectionChanged();
    void frameBegins();
    void frameEnded();
    void notice(const QString& message);

    /// After an edit, a refresh or a reset.
    void changed();

private:
    EntitySource* source_ = nullptr;
};

} // namespace diorama
