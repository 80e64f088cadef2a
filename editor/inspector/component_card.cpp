#include "editor/inspector/cards.h"
#include "editor/inspector/field_editor.h"
#include "editor/source/operations.h"
#include "editor/widgets/theme.h"
#include "engine/world/liveness.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>
#include <QUrl>

namespace diorama {
namespace {

constexpr int kLabelWidth = 76;
constexpr std::size_t kMostReasons = 4;

class ComponentCard final : public Card {
public:
    ComponentCard(EntitySource& source, const std::string& id, const ComponentType& type)
        : Card(source, id), type_(type) {
        addHead();

        reason_->setObjectName(toQt(type.name) + ".reason");
        reason_->setTextFormat(Qt::RichText);
        reason_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        connect(reason_, &QLabel::linkActivated, this, [this](const QString& cause) {
            source_.select({QUrl::fromPercentEncoding(cause.toUtf8()).toStdString()});
        });
        column()->addWidget(reason_);

        for (const Field& field : type.fields) {
            addField(field);
        }
    }

    void refresh() override {
        if (enabled_ != nullptr) {
            enabled_->setChecked(world().enabled(entity(), type_.id));
        }

        const QString reasons = reasonsText();
        reason_->setText(tr("Not live: %1.").arg(reasons));
        reason_->setHidden(reasons.isEmpty());

        for (const FieldRow& row : rows_) {
            const bool isSet = source_.valueAt(id_, row.path).origin == Origin::Set;
            theme::setRole(*row.label, isSet ? "" : "dim");
            row.revert->setVisible(isSet);
            row.editor->refresh();
        }
    }

private:
    struct FieldRow {
        Path path;
        QLabel* label;
        FieldEditor* editor;
        QToolButton* revert;
    };

    void addHead() {
        QWidget* head = nullptr;
        if (type_.switchable) {
            head = enabled_ = new QCheckBox(titleOf(type_.name));
            enabled_->setObjectName(toQt(type_.name) + ".enabled");
            connect(enabled_, &QCheckBox::clicked, this,
                    [this](bool on) { Operations(source_).setEnabled(id_, type_.name, on); });
        } else {
            head = theme::label(titleOf(type_.name));
        }

        theme::setRole(*head, "heading");
        head->setToolTip(toQt(type_.help));
        head->setMinimumHeight(22);
        column()->addWidget(head, 0, Qt::AlignLeft);
    }

    void addField(const Field& field) {
        const FieldBinding binding{source_, id_, fieldPath(type_.name, field.name), field};
        const FieldRow& row = rows_.emplace_back(
            FieldRow{binding.path, theme::label(titleOf(field.name)), makeFieldEditor(binding),
                     theme::iconButton("revert", tr("Revert to the default"))});

        row.label->setFixedWidth(kLabelWidth);
        row.label->setToolTip(toQt(field.help + (field.unit.empty() ? "" : " (" + field.unit + ")")));

        QSizePolicy keepsItsPlace = row.revert->sizePolicy();
        keepsItsPlace.setRetainSizeWhenHidden(true);
        row.revert->setSizePolicy(keepsItsPlace);
        row.revert->setFocusPolicy(Qt::NoFocus);
        row.revert->setObjectName(row.editor->objectName() + ".revert");
        connect(row.revert, &QToolButton::clicked, this, [binding] { binding.set({}); });

        QBoxLayout* line = addRow();
        line->setSpacing(2);
        line->addWidget(row.label);
        line->addWidget(row.editor, 1);
        line->addWidget(row.revert);
    }

    QString reasonsText() const {
        std::vector<Obstacle> obstacles = whyNotLive(world(), entity(), type_.id);
        obstacles.resize(std::min(obstacles.size(), kMostReasons));

        QStringList reasons;
        for (const Obstacle& obstacle : obstacles) {
            QString reason = toQt(obstacle.text(world())).toHtmlEscaped();
            if (obstacle.cause != entity()) {
                const QString name = "'" + toQt(world().label(obstacle.cause)).toHtmlEscaped() + "'";
                const QString target = QUrl::toPercentEncoding(toQt(world().id(obstacle.cause)));
                reason.replace(name, "<a href=\"" + target + "\">" + name + "</a>");
            }
            reasons << reason;
        }
        return reasons.join(tr(", and "));
    }

    const ComponentType& type_;
    QCheckBox* enabled_ = nullptr;
    QLabel* reason_ = theme::label({}, "warning");
    std::vector<FieldRow> rows_;
};

} // namespace

Card* makeComponentCard(EntitySource& source, const std::string& id, const ComponentType& type) {
    return new ComponentCard(source, id, type);
}

} // namespace diorama
