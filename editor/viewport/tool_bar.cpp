#include "editor/viewport/tool_bar.h"

#include "editor/extension/form.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/number_field.h"
#include "editor/widgets/theme.h"

#include <QActionGroup>
#include <QLabel>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace diorama {

ToolBar::ToolBar(QWidget& owner, const std::vector<ToolType>& tools) : owner_(owner) {
    for (const ToolType& type : tools) {
        actions_ << addTool(type);
    }
    chooseUsualTool();
    addSwitch("local-axes", tr("&Local Axes"), Qt::Key_T, settings_.localAxes, tr("World"), tr("Local"));
    addSwitch("at-centre", tr("Gizmo at the C&entre"), Qt::Key_Z, settings_.atCentre, tr("Pivot"),
              tr("Centre"));

    connect(this, &ToolBar::changed, this, [this, axes = actions_[actions_.size() - 2]] {
        axes->setEnabled(!type_.hasOwnAxes);
        axes->setIconText(settings_.localAxes || type_.hasOwnAxes ? tr("Local") : tr("World"));
    });

    QAction* latch = add("latch-snap", tr("Always S&nap"), Qt::Key_X);
    actions_ << latch;
    connect(latch, &QAction::toggled, this, [this](bool on) {
        settings_.latchesSnap = on;
        QSettings().setValue("viewport/latch-snap", on);
    });
    latch->setChecked(QSettings().value("viewport/latch-snap").toBool());

    const auto addScaling = [&](const char* name, const QString& text, Qt::Key key, double factor) {
        stepActions_ << makeAction(owner, name, text, {key}, [this, factor] {
            Q_EMIT owner_.window()
                ->findChild<NumberField*>("snap-distance")
                ->typed(Formula([factor](double old) { return old * factor; }));
        });
    };
    addScaling("finer-snap", tr("&Halve the Snapping Distance"), Qt::Key_BracketLeft, 0.5);
    addScaling("coarser-snap", tr("&Double the Snapping Distance"), Qt::Key_BracketRight, 2);
}

void ToolBar::setOptions(const Value& written) {
    written_ = written_.with(type_.name.toStdString(), written);
    settings_.options = withDefaults(type_.options, written);
}

void ToolBar::fill(QToolBar& bar) {
    bar.addActions(actions_);
    for (QAction* action : actions_) {
        if (action->icon().isNull() && action->actionGroup() == nullptr) {
            bar.widgetForAction(action)->setFixedWidth(58);
        }
    }

    addStep(bar, "snap-distance", tr("Snapping distance"), {.unit = "m", .min = 0.001, .step = 0.01},
            settings_.steps.distance);
    addStep(bar, "snap-angle", tr("Snapping angle"), {.unit = "°", .min = 0.1, .step = 0.25},
            settings_.steps.degrees);
    addStep(bar, "snap-scale", tr("Snapping scale"), {.unit = "×", .min = 0.001, .step = 0.005},
            settings_.steps.scale);
}

QAction* ToolBar::addTool(const ToolType& type) {
    QAction* action = tools_->addAction(add(type.name, type.title, type.shortcut));
    connect(action, &QAction::triggered, this, [this, type] {
        Q_EMIT aboutToChoose();
        type_ = type;
        renewTool();
        setOptions(writtenOptions());
        Q_EMIT chosen();
        Q_EMIT changed();
    });
    return action;
}

void ToolBar::chooseUsualTool() {
    owner_.findChild<QAction*>("tool-move")->trigger();
}

QList<QAction*> ToolBar::setProjectTools(const std::vector<ToolType>& tools) {
    const bool wasChosen = projectActions_.contains(tools_->checkedAction());
    qDeleteAll(std::exchange(projectActions_, {}));
    for (const ToolType& type : tools) {
        projectActions_ << addTool(type);
    }

    if (auto* again = owner_.findChild<QAction*>(type_.name); wasChosen && again != nullptr) {
        again->trigger();
    } else if (wasChosen) {
        chooseUsualTool();
    }
    return projectActions_;
}

QAction* ToolBar::add(const QString& name, const QString& text, const QKeySequence& keys) {
    auto* action = new QAction(theme::icon(name), text, &owner_);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setCheckable(true);
    return action;
}

void ToolBar::addSwitch(const char* name, const QString& text, const QKeySequence& keys, bool& flag,
                        const QString& off, const QString& on) {
    QAction* action = add(name, text, keys);

    actions_ << action;
    action->setIconText(off);

    connect(action, &QAction::toggled, this, [=, this, &flag](bool checked) {
        flag = checked;
        action->setIconText(checked ? on : off);
        Q_EMIT changed();
    });
}

void ToolBar::addStep(QToolBar& bar, const char* name, const QString& tip, const FieldTraits& traits,
                      float& step) {
    const QString key = QString("viewport/") + name;
    if (const float kept = QSettings().value(key).toFloat();
        kept >= static_cast<float>(*traits.min) && std::isfinite(kept)) {
        step = kept;
    }

    auto* field = new NumberField(stepFields_.emplace_back(Field{traits}));
    field->setObjectName(name);
    field->setAccessibleName(tip);
    field->setToolTip(tip);
    field->setFixedWidth(60);
    field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    field->showNumber(Value(step).number());
    bar.addWidget(field);

    const auto take = [field, key, least = *traits.min, &step](const Formula& formula) {
        const double number = formula(Value(step).number());
        if (number < least || number > 1e6) {
            field->refuse(tr("A step must be from %1 to a million.").arg(least));
            return;
        }

        step = static_cast<float>(number);
        field->showNumber(Value(step).number());
        QSettings().setValue(key, number);
    };
    connect(field, &NumberField::typed, this, take);
    connect(field, &NumberField::dragged, this,
            [field](const Formula& formula) { field->showNumber(formula(0)); });
    connect(field, &NumberField::dragEnded, this,
            [field, &step] { field->showNumber(Value(step).number()); });
}

} // namespace diorama
