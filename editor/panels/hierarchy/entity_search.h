#pragma once

#include "editor/model/entity_source.h"

#include <QStringList>

namespace diorama {

/// What is typed into a search box: words of the name, "policy:NAME" and "is:STATE". All must hold.
class EntitySearch {
public:
    explicit EntitySearch(const QString& words);

    bool matches(const EntitySource& source, Entity entity) const;

private:
    QStringList words_;
    Names policies_;
    QStringList states_;
};

} // namespace diorama
