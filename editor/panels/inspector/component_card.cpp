#include "editor/commands/clipboard.h"
#include "editor/commands/value_operations.h"
#include "editor/extension/field_editor.h"
#include "editor/panels/inspector/cards.h"
#include "editor/panels/inspector/causes.h"
#include "editor/panels/inspector/representatives.h"
#include "editor/panels/inspector/time_scrubber.h"
#include "editor/widgets/theme.h"
#include "engine/world/liveness.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace diorama {
namespace {

class ComponentCard final : public Card {
public:
    ComponentCard(EntitySource& source, const std::string& id, const CardSubject& subject,
                  const EditorFeature& features)
        : Card(source, id), features_(features), subject_(subject), type_(*subject.type),
          path_(type_.isList() ? componentPath(type_.name) / subject.key : componentPath(type_.name)) {
        addHead();

        reason_->setObjectName(toQt(pathText(path_)) + ".reason");
        followCauseLinks(*reason_, source);
        column()->addWidget(reason_);
        beginFoldingPart(*head_, toQt(type_.name));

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

        if (std::ranges::any_of(type_.fields, &Field::isAdvanced)) {
            addMoreButton();
        }

        for (const Field& field : type_.fields) {
            if (field.timeline && ids().size() == 1 && !source.isPlaying()) {
                column()->addWidget(scrubber_ = new TimeScrubber(source, id, type_, field));
            }
        }
    }

    bool canRetarget() const override { return scrubber_ == nullptr; }

    void retarget() override {
        Card::retarget();
        ids_ = ids();
        itemKeys_ = type_.isList() ? likeItemKeys(world(), ids_, subject_).value_or(IdMap<std::string>())
                                   : IdMap<std::string>();
    }

    void refresh() override {
        compared_ = type_.isList() ? ids_ : representativesOf(source_, type_);
        if (enabled_ != nullptr) {
            markOverride(*enabled_, path_ / kEnabledKey, "heading");
            theme::showFlag(*enabled_, commonFlag([&](Entity each) {
                return itemOf(each) != nullptr ? itemOf(each)->enabled : world().enabled(each, type_.id);
            }));
        }

        if (scrubber_ != nullptr) {
            scrubber_->refresh();
        }

        const QString reasons = ids_.size() == 1
                                    ? reasonsText(source_, entity(), path_,
                                                  whyNotLive(world(), entity(), type_.id, itemOf(entity())))
                                    : QString();
        reason_->setText(tr("Not live: %1.").arg(reasons));
        reason_->setHidden(reasons.isEmpty());

        const std::set<std::string> written = more_ != nullptr ? writtenFields() : std::set<std::string>();
        for (FieldRow& row : rows_) {
            const Field& field = row.binding.field;
            const bool isShown =
                (!field.isAdvanced || more_->isChecked() || written.contains(field.name)) && hasEffect(field);
            if (isShown) {
                refreshRow(row);
            }
            row.holder->setVisible(isShown);
        }
    }

private:
    /// Its widgets are made when it is first shown.
    struct FieldRow {
        FieldBinding binding;
        QWidget* holder = new QWidget;
        QLabel* label = nullptr;
        FieldEditor* editor = nullptr;
        QWidget* revert = nullptr;
    };

    const Ids& compared() const override { return compared_; }

    Path pathIn(const std::string& id, const Path& path) const override {
        Path own = path;
        if (const auto key = itemKeys_.find(id); key != itemKeys_.end()) {
            own.at(2) = key->second;
        }
        return own;
    }

    /// Null unless it shows an item of a list.
    const ListItem* itemOf(Entity owner) const {
        if (!type_.isList()) {
            return nullptr;
        }

        const auto items = world().items(owner, type_.id);
        const auto found = std::ranges::find(items, pathIn(world().id(owner), path_).back(), &ListItem::key);
        return found != items.end() ? found->get() : nullptr;
    }

    /// By any of the entities.
    std::set<std::string> writtenFields() const {
        std::set<std::string> names;
        for (const std::string& id : compared_) {
            const Value fields = source_.authored(id).get(pathIn(id, path_)).value_or(Value());
            for (const Member& field : fields.members()) {
                names.insert(field.key);
            }
        }
        return names;
    }

    void refreshRow(FieldRow& row) {
        if (row.editor == nullptr) {
            row.label = theme::label({});
            row.editor = makeFieldEditor(row.binding);
            row.revert =
                makeRevertButton(row.binding, isMemberId(id_) ? tr("Revert to the prefab's value (Ctrl+R)")
                                                              : tr("Revert to the default (Ctrl+R)"));
            row.holder->layout()->addWidget(labelledRow(*row.editor, *row.label, row.revert));
            offerHistory(*row.label, source_, row.binding.path);
            row.editor->setEnabled(!source_.isPast());
        }

        const Path& path = row.binding.path;
        const bool isSet = anyHas(path, Origin::Set);
        markOverride(*row.label, path, isSet || anyHas(path, Origin::FromPrefab) ? "" : "dim");
        row.revert->setVisible(!source_.isPast() && (isSet || anyHas(path, Origin::Overridden)));
        row.editor->refresh();
    }

    void addMoreButton() {
        more_ = theme::iconButton("chevron-down", tr("Show or hide the fields that are seldom set"));
        more_->setObjectName(toQt(pathText(path_)) + ".advanced");
        more_->setText(tr("More"));
        more_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        more_->setCheckable(true);
        theme::setRole(*more_, "dim");
        connect(more_, &QToolButton::toggled, this, &Card::refresh);
        connect(more_, &QToolButton::toggled, this,
                [this](bool isOpen) { more_->setIcon(theme::icon(isOpen ? "chevron-up" : "chevron-down")); });
        column()->addWidget(more_, 0, Qt::AlignLeft);
    }

    void setEnabledFlag(bool on) {
        source_.beginGroup((on ? tr("Enable %1 of %2") : tr("Disable %1 of %2"))
                               .arg(toQt(type_.name), subjectText(world(), ids_)));
        if (type_.isList()) {
            for (const std::string& id : Ids(ids_)) {
                ValueOperations(source_).setEnabled({id}, pathIn(id, path_), on);
            }
        } else {
            ValueOperations(source_).setEnabled(ids_, path_, on);
        }
        source_.endGroup(true);
    }

    bool hasEffect(const Field& field) const {
        return !field.onlyIf || std::ranges::any_of(compared_, [&](const std::string& id) {
            return std::ranges::count(field.onlyIf->values,
                                      source_.valueAt(id, pathIn(id, path_) / field.onlyIf->field).value) > 0;
        });
    }

    void addHead() {
        QWidget* head = nullptr;
        if (type_.switchable || type_.isList()) {
            head = enabled_ = new QCheckBox(titleOf(type_.name));
            enabled_->setObjectName(toQt(pathText(path_)) + ".enabled");
            connect(enabled_, &QCheckBox::clicked, this, &ComponentCard::setEnabledFlag);
            offerHistory(*enabled_, source_, path_ / kEnabledKey);
        } else {
            head = theme::label(titleOf(type_.name));
        }

        theme::setRole(*head, "heading");
        head->setToolTip(theme::plainTip(toQt(type_.help)));
        head->setMinimumHeight(22);

        QBoxLayout* row = head_ = addRow();
        row->setSpacing(2);
        row->addWidget(head);
        row->addStretch();
        if (type_.isList() && ids_.size() == 1) {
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
        const FieldRow& row =
            rows_.emplace_back(FieldRow{{source_, ids_, owner / field.name, field, features_, nullptr, 0,
                                         type_.isList() ? &itemKeys_ : nullptr, &compared_}});
        (new QVBoxLayout(row.holder))->setContentsMargins({});
        column()->addWidget(row.holder);
    }

    const EditorFeature& features_;

    /// The bindings hold references to these two, which must outlast each new selection. So `ids_` is a copy.
    Ids ids_ = ids();
    Ids compared_{id_};

    /// It keeps the fields of groups alive for the editors.
    CardSubject subject_;
    const ComponentType& type_;
    Path path_;
    IdMap<std::string> itemKeys_;

    QBoxLayout* head_ = nullptr;
    QToolButton* more_ = nullptr;
    QCheckBox* enabled_ = nullptr;
    TimeScrubber* scrubber_ = nullptr;
    QLabel* reason_ = theme::label({}, "warning");
    std::vector<FieldRow> rows_;
};

} // namespace

std::optional<IdMap<std::string>> likeItemKeys(const World& world, const Ids& ids,
                                               const CardSubject& subject) {
    const Field& first = subject.type->fields.front();
    const auto own = world.items(world.find(ids.back()), subject.type->id);
    const auto item = std::ranges::find(own, subject.key, &ListItem::key);
    if (item == own.end()) {
        return std::nullopt;
    }

    // If an entity has a script twice, the second is like the others' second.
    const auto isLike = [&, wanted = first.get((*item)->data())](const std::shared_ptr<ListItem>& other) {
        return first.get(other->data()) == wanted;
    };
    const std::ptrdiff_t before = std::count_if(own.begin(), item, isLike);

    IdMap<std::string> keys;
    for (const std::string& id : ids) {
        std::vector<std::shared_ptr<ListItem>> like;
        std::ranges::copy_if(world.items(world.find(id), subject.type->id), std::back_inserter(like), isLike);
        if (std::ssize(like) <= before) {
            return std::nullopt;
        }
        keys[id] = like[before]->key;
    }
    return keys;
}

Card* makeComponentCard(EntitySource& source, const std::string& id, const CardSubject& subject,
                        const EditorFeature& features) {
    return new ComponentCard(source, id, subject, features);
}

} // namespace diorama
