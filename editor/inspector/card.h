#pragma once

#include "editor/source/entity_source.h"

#include <QFrame>

class QBoxLayout;

namespace diorama {

/// One box of the inspector, about one entity. It is rebuilt when the entity's policies change.
class Card : public QFrame {
    Q_OBJECT

public:
    /// Shows the present values.
    virtual void refresh() = 0;

protected:
    Card(EntitySource& source, std::string id);

    const World& world() const { return source_.world(); }
    Entity entity() const { return world().find(id_); }

    /// Starts a row at the bottom.
    QBoxLayout* addRow();
    QBoxLayout* column() const;

    EntitySource& source_;
    const std::string id_;
};

} // namespace diorama
