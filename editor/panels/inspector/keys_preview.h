#pragma once

#include "engine/schema/field.h"
#include <QWidget>

namespace diorama {

/// A picture of a curve or a gradient, from its first time to its last.
class KeysPreview final : public QWidget {
public:
    explicit KeysPreview(FieldType type);

    /// As the field has decoded them.
    void showKeys(const Value& keys);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    FieldType type_;
    Value keys_;
};

} // namespace diorama
