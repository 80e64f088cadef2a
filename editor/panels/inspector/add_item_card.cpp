#include "editor/commands/value_operations.h"
#include "editor/model/text.h"
#include "editor/panels/inspector/cards.h"
#include "editor/widgets/asset_dialog.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace diorama {
namespace {

class AddItemCard final : public Card {
public:
    AddItemCard(EntitySource& source, const std::string& id, const ComponentType& type)
        : Card(source, id), type_(type) {
        auto* add = new QPushButton(theme::icon("add"), tr("Add %1").arg(nounOf(type.name)));
        add->setObjectName(toQt(type.name) + ".add");
        connect(add, &QPushButton::clicked, this, [this, add] { addItem(add); });

        theme::setRole(*this, "");
        column()->setContentsMargins({});
        column()->addWidget(add);
    }

    void refresh() override {}

private:
    /// An item whose first field is a file begins with the choice of that file.
    void addItem(QWidget* anchor) {
        const Field& first = type_.fields.front();
        if (!first.asset) {
            ValueOperations(source_).addItem(ids(), type_.name, Value::object({}));
            return;
        }

        const auto search = [files = searchAssets(world().assets(), *first.asset)](const QString& words) {
            std::vector<Choice> choices = files(words);

            choices.push_back({.title = tr("Choose later")});
            return choices;
        };

        connect(new Chooser(anchor, tr("Search the project"), search), &Chooser::chosen, this,
                [this, &first](const std::string& path) {
                    ValueOperations(source_).addItem(ids(), type_.name,
                                                     path.empty() ? Value::object({})
                                                                  : Value::object({{first.name, path}}));
                });
    }

    const ComponentType& type_;
};

} // namespace

Card* makeAddItemCard(EntitySource& source, const std::string& id, const ComponentType& type) {
    return new AddItemCard(source, id, type);
}

} // namespace diorama
