#include "editor/shell/status_bar.h"

#include "editor/project/rewind/rewind.h"
#include "editor/shell/loading_indicator.h"
#include "editor/widgets/theme.h"

#include <QLabel>

namespace diorama {

StatusBar::StatusBar(CurrentSource& source, Rewind& rewind, const EditorFeature& features) {
    constexpr int kNoticeMilliseconds = 10'000;
    setSizeGripEnabled(false);
    addHint(rewind);
    addStatus(new LoadingIndicator(source));
    for (const StatusType& make : features.statuses) {
        addStatus(make(source));
    }

    // The viewport must not move under the pointer whenever a status comes or goes.
    int tallest = 0;
    for (const QWidget* widget : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        tallest = std::max(tallest, widget->sizeHint().height());
    }
    setFixedHeight(tallest + 5);

    connect(&source, &CurrentSource::eyedropperToggled, this, [this](bool isOn) {
        showMessage(isOn ? tr("Click an entity in the viewport or the hierarchy. Esc cancels.") : QString());
    });
    connect(&source, &CurrentSource::notice, this,
            [this](const QString& message) { showMessage(message, kNoticeMilliseconds); });
}

void StatusBar::addHint(Rewind& rewind) {
    const QString editing = tr("Alt+drag or Shift+middle drag orbits  ·  middle drag pans  ·  right drag and "
                               "WASD fly  ·  F frames  ·  Ctrl, V and Shift snap a drag");
    const QString playing =
        tr("Playing: changes last until you stop, unless you keep them  ·  Ctrl+0 "
           "switches to the editor's camera  ·  a right click on a field shows its history  ·  F5 stops");
    QLabel* hint = theme::label(editing, "dim");
    const QString past = tr("Looking at an earlier frame, which cannot be changed  ·  Left and Right on the "
                            "bar step through frames  ·  F7 goes on from now");
    connect(&rewind, &Rewind::moved, hint, [=, &rewind] {
        const QString& otherwise = rewind.history() != nullptr ? playing : editing;
        hint->setText(rewind.isInPast() ? past : otherwise);
    });
    hint->setMinimumWidth(1);
    hint->setWordWrap(false);
    hint->setContentsMargins(6, 0, 12, 0);
    addWidget(hint);

    // Qt would show it again under a message, whenever another of the bar's widgets appears.
    connect(this, &QStatusBar::messageChanged, hint,
            [hint](const QString& message) { hint->setVisible(message.isEmpty()); });
}

void StatusBar::addStatus(QWidget* status) {
    addPermanentWidget(status);
    status->hide();
}

} // namespace diorama
