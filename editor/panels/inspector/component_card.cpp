#include "editor/commands/clipboard.h"
#include "editor/extension/field_editor.h"
#include "editor/panels/inspector/cards.h"
#include "editor/panels/inspector/timeline.h"
#include "editor/widgets/theme.h"
#include "engine/world/liveness.h"

#include "editor/commands/value_operations.h"
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QUrl>

namespace diorama {
namespace {

constexpr std::size_t kMostReasons = 4;

class ComponentCard final : public Card {
public:
    ComponentCard(EntitySource& source, const std::string& id, const CardSubject& subject,
                  const EditorFeature& features)
        : Card(source, id), features_(features), subject_(subject), type_(*subject.type),
          path_(type_.isList() ? componentPath(type_.name) / subject.key : componentPath(type_.name)) {
        addHead();

        reason_->setObjectName(toQt(pathText(path_)) + ".reason");
        reason_->setTextFormat(Qt::RichText);
        reason_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        connect(reason_, &QLabel::linkActivated, this, [this](const QString& cause) {
            source_.select({QUrl::fromPercentEncoding(cause.toUtf8()).toStdString()});
        });
        column()->addWidget(reason_);

        for (std::size_t i = 0; i < type_.fields.size(); ++i) {
            const Field& field = type_.fields[i];
            if (field.type != FieldType::Group) {
                addField(field, path_);
            } else if (subject_.members[i]) {
                for (const Field& member : *subject_.members[i]) {
                    addField(member, path_ / field.name);
                }
            }
        }

        for (const Field& field : type_.fields) {
            if (field.timeline && ids_.size() == 1 && !source.isPlaying()) {
                column()->addWidget(timeline_ = new Timeline(source, id, type_, field));
            }
        }
    }

    bool canRetarget() const override { return timeline_ == nullptr; }

    void refresh() override {
        if (enabled_ != nullptr) {
            markOverride(*enabled_, path_ / kEnabledKey, "heading");
            theme::showFlag(*enabled_, item() != nullptr ? item()->enabled : commonFlag([&](Entity each) {
                return world().enabled(each, type_.id);
            }));
        }

        if (timeline_ != nullptr) {
            timeline_->refresh();
        }

        const QString reasons = ids_.size() == 1 ? reasonsText() : QString();
        reason_->setText(tr("Not live: %1.").arg(reasons));
        reason_->setHidden(reasons.isEmpty());

        for (const FieldRow& row : rows_) {
            const bool isSet = anyHas(row.path, Origin::Set);
            const bool isOverridden = anyHas(row.path, Origin::Overridden);
            markOverride(*row.label, row.path, isSet || anyHas(row.path, Origin::FromPrefab) ? "" : "dim");
            row.line->setVisible(hasEffect(row.editor->field()));
            row.revert->setVisible(isSet || isOverridden);
            row.editor->refresh();
        }
    }

private:
    struct FieldRow {
        Path path;
        QWidget* line;
        QLabel* label;
        FieldEditor* editor;
        QToolButton* revert;
    };

    /// Null unless it shows an item of a list.
    const ListItem* item() const {
        const auto items =
            type_.isList() ? world().items(entity(), type_.id) : std::span<const std::shared_ptr<ListItem>>();
        const auto found = std::ranges::find(items, subject_.key, &ListItem::key);
        return found != items.end() ? found->get() : nullptr;
    }

    bool hasEffect(const Field& field) const {
        return !field.onlyIf || std::ranges::any_of(ids_, [&](const std::string& id) {
            return std::ranges::count(field.onlyIf->values,
                                      source_.valueAt(id, path_ / field.onlyIf->field).value) > 0;
        });
    }

    void addHead() {
        QWidget* head = nullptr;
        if (type_.switchable || type_.isList()) {
            head = enabled_ = new QCheckBox(titleOf(type_.name));
            enabled_->setObjectName(toQt(pathText(path_)) + ".enabled");
            connect(enabled_, &QCheckBox::clicked, this,
                    [this](bool on) { ValueOperations(source_).setEnabled(ids_, path_, on); });
        } else {
            head = theme::label(titleOf(type_.name));
        }

        theme::setRole(*head, "heading");
        head->setToolTip(theme::plainTip(toQt(type_.help)));
        head->setMinimumHeight(22);

        QBoxLayout* row = addRow();
        row->setSpacing(2);
        row->addWidget(head);
        row->addStretch();
        if (type_.isList()) {
            addItemButtons(*row);
        }

        QToolButton* more = theme::iconButton("more", tr("Copy, paste or revert"));
        more->setObjectName(toQt(pathText(path_)) + ".more");
        connect(more, &QToolButton::clicked, this, [this, more] { showMenu(*more); });
        row->addWidget(more);
    }

    /// For a list, they act on all its items.
    void showMenu(QWidget& anchor) {
        auto* menu = new QMenu(&anchor);
        menu->setAttribute(Qt::WA_DeleteOnClose);

        const QString name = titleOf(type_.name) + (type_.isList() ? tr(" List") : QString());
        const std::optional<Value> copied = copiedComponent(type_.name);
        const auto setTo = [this](const Value& values) {
            return [this, values] {
                ValueOperations(source_).setField(ids_, componentPath(type_.name), values);
            };
        };

        menu->addAction(tr("&Copy %1").arg(name), this, [this] { copyComponent(source_, id_, type_.name); });
        menu->addAction(tr("&Paste %1").arg(name), this, setTo(copied.value_or(Value())))
            ->setEnabled(copied.has_value());
        menu->addAction(tr("&Revert %1").arg(name), this, setTo({}));
        menu->popup(anchor.mapToGlobal(anchor.rect().bottomLeft()));
    }

    void addItemButtons(QBoxLayout& row) {
        const auto addButton = [&](const char* name, const char* icon, const QString& tip, const auto& act) {
            QToolButton* button = theme::iconButton(icon, tip);
            button->setObjectName(toQt(pathText(path_)) + "." + name);
            connect(button, &QToolButton::clicked, this, act);
            row.addWidget(button);
        };
        const auto moveBefore = [this](const std::string& key) {
            return [this, key] { ValueOperations(source_).moveItem(id_, type_.name, subject_.key, key); };
        };

        const auto items = world().items(entity(), type_.id);
        const auto place = std::ranges::find(items, subject_.key, &ListItem::key);
        if (place != items.begin()) {
            addButton("up", "chevron-up", tr("Move up"), moveBefore(place[-1]->key));
        }
        if (items.end() - place > 1) {
            addButton("down", "chevron-down", tr("Move down"),
                      moveBefore(items.end() - place > 2 ? place[2]->key : ""));
        }
        addButton("remove", "close", tr("Remove"),
                  [this] { ValueOperations(source_).removeItem(id_, type_.name, subject_.key); });
    }

    void addField(const Field& field, const Path& owner) {
        const FieldBinding binding{source_, ids_, owner / field.name, field, features_};
        FieldRow& row = rows_.emplace_back(
            FieldRow{binding.path, nullptr, theme::label({}), makeFieldEditor(binding),
                     theme::iconButton("revert", isMemberId(id_) ? tr("Revert to the prefab's value (Ctrl+R)")
                                                                 : tr("Revert to the default (Ctrl+R)"))});

        QSizePolicy keepsItsPlace = row.revert->sizePolicy();
        keepsItsPlace.setRetainSizeWhenHidden(true);
        row.revert->setSizePolicy(keepsItsPlace);
        row.revert->setFocusPolicy(Qt::NoFocus);
        row.revert->setObjectName(row.editor->objectName() + ".revert");
        connect(row.revert, &QToolButton::clicked, this, [binding] { binding.set({}); });

        row.line = labelledRow(*row.editor, *row.label, row.revert);
        column()->addWidget(row.line);
    }

    QString reasonsText() const {
        std::vector<Obstacle> obstacles = whyNotLive(world(), entity(), type_.id, item());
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

    const EditorFeature& features_;

    /// It keeps the fields of groups alive for the editors.
    CardSubject subject_;
    const ComponentType& type_;
    Path path_;
    QCheckBox* enabled_ = nullptr;
    Timeline* timeline_ = nullptr;
    QLabel* reason_ = theme::label({}, "warning");
    std::vector<FieldRow> rows_;
};

} // namespace

Card* makeComponentCard(EntitySource& source, const std::string& id, const CardSubject& subject,
                        const EditorFeature& features) {
    return new ComponentCard(source, id, subject, features);
}

} // namespace diorama
