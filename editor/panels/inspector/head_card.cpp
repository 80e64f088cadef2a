#include "editor/commands/value_operations.h"
#include "editor/panels/inspector/cards.h"
#include "editor/panels/inspector/causes.h"
#include "editor/panels/inspector/note_editor.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

namespace diorama {
namespace {

class HeadCard final : public Card {
public:
    HeadCard(EntitySource& source, const std::string& id) : Card(source, id) {
        active_->setObjectName("active");
        active_->setToolTip(tr("An inactive entity switches off all that is below it (Alt+Shift+A)"));
        name_->setObjectName("name");
        name_->setAccessibleName(tr("Name"));

        addNote_->setObjectName("addNote");
        addNote_->setFocusPolicy(Qt::NoFocus);
        theme::setRole(*this, "");

        QBoxLayout* row = addRow();
        row->setSpacing(10);
        row->addWidget(name_, 1);
        row->addWidget(addNote_);
        row->addWidget(active_);
        column()->addWidget(note_);
        column()->addWidget(life_);
        offerHistory(*active_, source_, {"active"});
        column()->setContentsMargins(0, 0, 0, 2);

        if (ids().size() > 1) {
            name_->setEnabled(false);

            column()->addWidget(
                theme::label(tr("Showing the components and scripts that they all share."), "dim"));
        }

        connect(active_, &QCheckBox::clicked, this,
                [this](bool on) { ValueOperations(source_).setActive(ids(), on); });
        connect(addNote_, &QToolButton::clicked, this, [this] {
            addNote_->hide();
            note_->show();
            note_->setFocus();
        });
        connect(name_, &TextField::committed, this,
                [this](const QString& text) { ValueOperations(source_).rename(id_, text.toStdString()); });
    }

    void refresh() override {
        name_->setPlaceholderText(toQt(id_));
        name_->setToolTip(ids().size() > 1 ? QString() : theme::plainTip(tr("Its id is %1").arg(toQt(id_))));
        const bool takesNote = ids().size() == 1 && !source_.isPlaying();
        note_->showNoteOf(id_);
        note_->setVisible(takesNote && (!note_->document()->isEmpty() || window()->focusWidget() == note_));
        addNote_->setVisible(takesNote && note_->isHidden());

        const std::optional<Inquiry> past = ids().size() == 1 ? source_.inquiry() : std::nullopt;
        const QString life = past ? toQt(past->lifeOf(id_)) : QString();
        life_->setText(tr("It was %1.").arg(life));
        life_->setHidden(life.isEmpty());

        markOverride(*active_, {"active"});
        markOverride(*name_, {"name"});
        theme::showFlag(*active_, commonFlag([&](Entity each) { return world().active(each); }));
        name_->showText(ids().size() > 1 ? tr("%1 entities").arg(ids().size())
                                         : toQt(world().name(entity())));
    }

private:
    QCheckBox* active_ = new QCheckBox(tr("Active"));
    TextField* name_ = new TextField;
    QLabel* life_ = theme::label({}, "dim");
    QToolButton* addNote_ = theme::iconButton("note", tr("Add a note"));
    NoteEditor* note_ = new NoteEditor(source_);
};

class SceneCard final : public Card {
public:
    explicit SceneCard(EntitySource& source) : Card(source, {}) {
        note_->setPlaceholderText(tr("Anything that your team should know"));
        theme::setRole(*this, "");
        column()->setContentsMargins({});
        column()->addWidget(theme::label(tr("Note about this scene"), "dim"));
        column()->addWidget(note_);
    }

    void refresh() override { note_->showNoteOf({}); }

private:
    NoteEditor* note_ = new NoteEditor(source_);
};

} // namespace

Card* makeHeadCard(EntitySource& source, const std::string& id) {
    return new HeadCard(source, id);
}

Card* makeSceneCard(EntitySource& source) {
    return new SceneCard(source);
}

} // namespace diorama
