#include "editor/inspector/card.h"

#include <QBoxLayout>

namespace diorama {

Card::Card(EntitySource& source, std::string id) : source_(source), id_(std::move(id)) {
    setProperty("role", "card");

    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 8, 6, 8);
    rows->setSpacing(4);
}

QBoxLayout* Card::addRow() {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    column()->addLayout(row);
    return row;
}

QBoxLayout* Card::column() const {
    return static_cast<QBoxLayout*>(layout());
}

} // namespace diorama
