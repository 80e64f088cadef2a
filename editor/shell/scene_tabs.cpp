#include "editor/shell/scene_tabs.h"

#include "editor/widgets/theme.h"

#include <QMouseEvent>
#include <QScopedValueRollback>

namespace diorama {

SceneTabs::SceneTabs(DocumentHost& host) : host_(host) {
    setObjectName("scenes");
    setAccessibleName(tr("Open scenes"));
    setTabsClosable(true);
    setMovable(true);
    setExpanding(false);
    setElideMode(Qt::ElideNone);

    connect(&host, &DocumentHost::titlesChanged, this, &SceneTabs::refresh);
    connect(this, &QTabBar::tabMoved, &host, &DocumentHost::reorder);
    connect(this, &QTabBar::tabCloseRequested, this,
            [this](int tab) { host_.close(*host_.documents().at(tab)); });

    // Queued, since leaving a game may open a dialog, and a refusal sets the tab back.
    const auto followTab = [this] {
        if (currentIndex() >= 0 && !host_.switchTo(*host_.documents().at(currentIndex()))) {
            refresh();
        }
    };
    connect(this, &QTabBar::currentChanged, this, [this, followTab] {
        if (!refreshing_) {
            QMetaObject::invokeMethod(this, followTab, Qt::QueuedConnection);
        }
    });
}

void SceneTabs::mouseReleaseEvent(QMouseEvent* event) {
    if (const int tab = tabAt(event->pos()); event->button() == Qt::MiddleButton && tab >= 0) {
        Q_EMIT tabCloseRequested(tab);
    } else {
        QTabBar::mouseReleaseEvent(event);
    }
}

void SceneTabs::refresh() {
    const QScopedValueRollback quiet(refreshing_, true);
    const auto& documents = host_.documents();

    while (count() > std::ssize(documents)) {
        removeTab(count() - 1);
    }
    while (count() < std::ssize(documents)) {
        addTab({});
    }

    for (int tab = 0; tab < count(); ++tab) {
        const Document& document = *documents[tab];
        setTabText(tab, host_.titleOf(document).remove(kSceneSuffix).replace('&', "&&") +
                            (document.isModified() ? " •" : ""));
        setTabToolTip(tab, theme::plainTip(pathToQt(document.file())));
        if (&document == &host_.document()) {
            setCurrentIndex(tab);
        }
    }
}

} // namespace diorama
