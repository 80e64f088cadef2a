#include "editor/inspector/cards.h"
#include "editor/source/operations.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>

namespace diorama {
namespace {

class HeadCard final : public Card {
public:
    HeadCard(EntitySource& source, const std::string& id) : Card(source, id) {
        active_->setObjectName("active");
        active_->setToolTip(tr("An inactive entity switches off all that is below it (Alt+Shift+A)"));
        name_->setObjectName("name");
        name_->setAccessibleName(tr("Name"));

        theme::setRole(*this, "");

        QBoxLayout* row = addRow();
        row->setSpacing(10);
        row->addWidget(name_, 1);
        row->addWidget(active_);
        column()->setContentsMargins(0, 0, 0, 2);

        if (ids_.size() > 1) {
            name_->setEnabled(false);

            column()->addWidget(theme::label(
                tr("The components that they all have are shown, less lists such as scripts."), "dim"));
        }

        connect(active_, &QCheckBox::clicked, this,
                [this](bool on) { Operations(source_).setActive(ids_, on); });
        connect(name_, &TextField::committed, this,
                [this](const QString& text) { Operations(source_).rename(id_, text.toStdString()); });
    }

    void refresh() override {
        name_->setPlaceholderText(toQt(id_));
        name_->setToolTip(ids_.size() > 1 ? QString() : tr("Its id is %1").arg(toQt(id_).toHtmlEscaped()));
        markOverride(*active_, {"active"});
        markOverride(*name_, {"name"});
        theme::showFlag(*active_, commonFlag([&](Entity each) { return world().active(each); }));
        name_->showText(ids_.size() > 1 ? tr("%1 entities").arg(ids_.size()) : toQt(world().name(entity())));
    }

private:
    QCheckBox* active_ = new QCheckBox(tr("Active"));
    TextField* name_ = new TextField;
};

} // namespace

Card* makeHeadCard(EntitySource& source, const std::string& id) {
    return new HeadCard(source, id);
}

} // namespace diorama
