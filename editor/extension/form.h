#pragma once

#include "editor/extension/editor_feature.h"
#include "engine/schema/describe.h"

namespace diorama {

/// For a tool's option or a command's parameter. Its default gives its type.
inline Field parameter(std::string name, const FieldValue& initial, const FieldTraits& traits = {}) {
    return {traits, std::move(name), detail::fieldTypeOf(initial, traits), initial};
}

/// With every field there, and those that were left out at their defaults.
Value withDefaults(const Fields& fields, const Value& written);

glm::vec3 vectorIn(const Value& list);

/// The inspector's editors for values that belong to no entity. It chooses among the scene's entities and
/// files.
class Form final : public QWidget {
    Q_OBJECT

public:
    enum class Layout : bool { Rows, OneLine };

    Form(CurrentSource& scene, const EditorFeature& features, Fields fields, const Value& values,
         Layout layout = Layout::Rows);
    ~Form() override;

    /// Only those that were set.
    Value values() const;
    void setValues(const Value& values);

Q_SIGNALS:
    /// With what is shown now, which during a drag is not yet set.
    void shown(const diorama::Value& values);
    void committed();

private:
    class Source;

    struct Row {
        QWidget* widget;
        QLabel* label;
        FieldEditor* editor;
        QWidget* revert;
    };

    void addRow(const Field& field, const EditorFeature& features, Layout layout);
    void refresh();

    const Fields fields_;
    const Ids entities_;
    std::unique_ptr<Source> source_;
    std::vector<Row> rows_;
};

struct FormQuestion {
    QString title;
    QString help;
    QString button;
    Fields fields;

    /// Hears of the values as they are tried, with their defaults.
    std::function<void(const Value&)> preview;
};

/// `values` holds those that were set, before and after. False if the user cancels.
bool askWithForm(QWidget& window, const FormQuestion& question, CurrentSource& scene,
                 const EditorFeature& features, Value& values);

} // namespace diorama
