#include "editor/commands/prefab_operations.h"
#include "editor/panels/inspector/cards.h"
#include "editor/widgets/theme.h"
#include "engine/scene/policy_change.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace diorama {
namespace {

constexpr std::size_t kMostOverridesShown = 30;
constexpr int kRowTextWidth = 260;

class PrefabCard final : public Card {
public:
    PrefabCard(EntitySource& source, const std::string& id) : Card(source, id) {
        auto* icon = new QLabel;
        icon->setPixmap(theme::icon("scene").pixmap(16));
        path_->setObjectName("prefab");
        path_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

        QToolButton* open = theme::iconButton("open", tr("Open the prefab in a tab"));
        open->setObjectName("prefab.open");
        onClick(*open, [this] { Q_EMIT source_.prefabOpeningRequested(prefab()); });

        QBoxLayout* head = addRow();
        head->addWidget(icon);
        head->addWidget(path_, 1);
        QToolButton* edit = theme::iconButton("rename", tr("Edit the prefab in place"));
        edit->setObjectName("prefab.edit");
        onClick(*edit, [this] { Q_EMIT source_.editingInPlaceRequested(std::string(instanceIdOf(id_))); });
        head->addWidget(edit);
        head->addWidget(open);
        column()->addLayout(rows_);
        rows_->setSpacing(2);

        QBoxLayout* buttons = addRow();
        buttons->setContentsMargins(0, 0, 4, 0);
        for (QPushButton* button : {applyAll_, revertAll_, unpack_}) {
            buttons->addWidget(button);
        }
        applyAll_->setObjectName("prefab.apply");
        applyAll_->setToolTip(tr("Give these values to the prefab, and so to all its instances"));
        revertAll_->setObjectName("prefab.revert");
        unpack_->setObjectName("prefab.unpack");
        unpack_->setToolTip(tr("Make its entities the scene's own"));
        onClick(*applyAll_, [this] { Q_EMIT source_.applyingRequested(std::vector(shown_)); });
        onClick(*revertAll_, [this] { revertOverrides(source_, std::vector(shown_)); });
        onClick(*unpack_, [this] { unpackInstance(source_, id_); });
    }

    void refresh() override {
        setHidden(prefab().empty());
        path_->setText((isMemberId(id_) ? tr("Part of %1") : QString("%1"))
                           .arg(pathToQt(fs::path(prefab()).filename())));
        path_->setToolTip(theme::plainTip(toQt(prefab())));

        std::vector<Override> overrides = overridesAmong(source_, ids());
        std::ranges::stable_partition(overrides, [&](const Override& each) { return !isTile(each); });
        applyAll_->setEnabled(!overrides.empty());
        revertAll_->setEnabled(!overrides.empty());
        unpack_->setHidden(isMemberId(id_) || ids().size() > 1);

        // A row that came during a drag would push the field away from under the pointer.
        const auto isSamePlace = [](const Override& a, const Override& b) {
            return a.member == b.member && a.path == b.path;
        };
        if (std::ranges::equal(shown_, overrides, isSamePlace)) {
            shown_ = std::move(overrides);
        } else if (std::exchange(rowsOwner_, id_) != id_ || QApplication::mouseButtons() == Qt::NoButton) {
            shown_ = std::move(overrides);
            makeRows();
        }
        for (std::size_t index = 0; index < labels_.size(); ++index) {
            const QString text = textOf(shown_[index]);
            labels_[index]->setText(
                labels_[index]->fontMetrics().elidedText(text, Qt::ElideRight, kRowTextWidth));
            labels_[index]->setToolTip(theme::plainTip(text));
        }
    }

private:
    std::string prefab() const { return std::string(prefabOf(source_.authored(instanceIdOf(id_)))); }

    void onClick(QAbstractButton& button, const std::function<void()>& act) {
        connect(&button, &QAbstractButton::clicked, this, act);
    }

    bool isTile(const Override& override) const {
        const Field* field =
            override.path.size() == 4 ? world().schema().fieldAt(PathView(override.path).first(3)) : nullptr;
        return field != nullptr && field->isPacked;
    }

    /// One stroke changes many tiles, of which a few are enough to show.
    std::size_t rowCount() const {
        const auto others =
            std::ranges::count_if(shown_, [&](const Override& each) { return !isTile(each); });
        return std::min({shown_.size(), static_cast<std::size_t>(others) + 2, kMostOverridesShown});
    }

    QString textOf(const Override& override) const {
        const Entity member = world().find(override.member);
        const QString owner =
            member ? toQt(world().label(member)) : tr("%1 (gone)").arg(toQt(memberKeyOf(override.member)));
        const QString instance =
            ids().size() > 1 ? toQt(world().label(world().find(instanceIdOf(override.member)))) + " › "
                             : QString();
        return (isMemberId(id_) && ids().size() == 1 ? QString() : instance + owner + ": ") +
               changeText(override);
    }

    QString changeText(const Override& override) const {
        const auto& [member, path, value] = override;
        if (override.addsItem()) {
            const Value fields = value.without("key");
            return tr("added %1 %2")
                .arg(toQt(path[1]),
                     fields.members().empty() ? QString() : toQt(shortText(fields.members().front().value)));
        }
        if (const auto change = path == Path{"policies"} ? PolicyChange::from(value) : std::nullopt) {
            QStringList parts;
            if (!change->add.empty()) {
                parts << tr("added %1").arg(listToQt(change->add));
            }
            if (!change->remove.empty()) {
                parts << tr("removed %1").arg(listToQt(change->remove));
            }
            return parts.join("; ");
        }
        if (path.size() == 2 && value.isList()) {
            return tr("its own %1 list").arg(toQt(path[1]));
        }

        if (isTile(override)) {
            return tr("a tile of %1").arg(toQt(pathText(PathView(path).first(3))));
        }

        const Entity target = world().find(value["entity"].text());
        const ComponentType* type = path.size() > 3 ? world().schema().authored(path[1]) : nullptr;
        return toQt((type != nullptr && type->isList() ? path[1] + "." + path.back() : pathText(path)) +
                    " = " + (target ? world().label(target) : shortText(value)));
    }

    void makeRows() {
        while (const std::unique_ptr<QLayoutItem> old{rows_->takeAt(0)}) {
            old->widget()->hide();
            old->widget()->deleteLater();
        }

        labels_.clear();
        for (std::size_t index = 0; index < rowCount(); ++index) {
            rows_->addWidget(makeRow(index));
        }
        if (shown_.size() > rowCount()) {
            rows_->addWidget(theme::label(tr("and %1 more").arg(shown_.size() - rowCount()), "dim"));
        }
    }

    QWidget* makeRow(std::size_t index) {
        const QString name = toQt(
            fmt::format("override.{}.{}", memberKeyOf(shown_[index].member), pathText(shown_[index].path)));
        QLabel* label = labels_.emplace_back(theme::label({}, "overridden"));
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setWordWrap(false);

        QToolButton* apply = theme::iconButton("export", tr("Apply to the prefab"));
        apply->setObjectName(name + ".apply");
        onClick(*apply, [this, index] { Q_EMIT source_.applyingRequested({shown_.at(index)}); });
        QToolButton* revert = theme::iconButton("revert", tr("Revert to the prefab's value"));
        revert->setObjectName(name + ".revert");
        onClick(*revert, [this, index] { revertOverrides(source_, {shown_.at(index)}); });

        auto* row = new QWidget;
        auto* line = new QHBoxLayout(row);
        line->setContentsMargins({});
        line->setSpacing(2);
        line->addWidget(label, 1);
        line->addWidget(apply);
        line->addWidget(revert);
        return row;
    }

    QLabel* path_ = theme::label({}, "heading");
    QVBoxLayout* rows_ = new QVBoxLayout;
    QPushButton* applyAll_ = new QPushButton(tr("Apply All"));
    QPushButton* revertAll_ = new QPushButton(tr("Revert All"));
    QPushButton* unpack_ = new QPushButton(tr("Unpack"));
    std::vector<Override> shown_;
    std::string rowsOwner_;
    std::vector<QLabel*> labels_;
};

} // namespace

Card* makePrefabCard(EntitySource& source, const std::string& id) {
    return new PrefabCard(source, id);
}

} // namespace diorama
