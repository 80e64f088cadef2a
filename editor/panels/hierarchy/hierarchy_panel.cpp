#include "editor/panels/hierarchy/hierarchy_panel.h"

#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace diorama {

HierarchyPanel::HierarchyPanel(CurrentSource& source, QMenu& createMenu, QMenu& contextMenu,
                               const EditorFeature& features)
    : source_(source), search_(new QLineEdit), view_(new HierarchyView(source)) {
    setWindowTitle(tr("Hierarchy"));
    setFocusProxy(view_);
    view_->entities().setIcons(features.icons);

    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search entities"));
    search_->setToolTip(tr("By name, policy:light, is:inactive, is:active, is:hidden or is:locked"));
    search_->setPlaceholderText(tr("Search (Ctrl+F)"));
    search_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    QAction* clear = search_->addAction(theme::icon("close"), QLineEdit::TrailingPosition);
    clear->setVisible(false);

    QToolButton* create = theme::iconButton("add", tr("Create an entity"));
    create->setObjectName("create");
    create->setIconSize({18, 18});
    theme::attachMenu(*create, createMenu);

    QLabel* noMatch = theme::label(tr("No entity matches."), "dim");
    noMatch->setAlignment(Qt::AlignCenter);
    noMatch->hide();

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 8, 6, 6);
    bar->setSpacing(4);
    bar->addWidget(search_);
    QToolButton* collapse = theme::iconButton("collapse-all", tr("Collapse all"));
    collapse->setObjectName("collapseAll");
    connect(collapse, &QToolButton::clicked, this, &HierarchyPanel::collapseAll);
    bar->addWidget(collapse);
    bar->addWidget(create);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(noMatch);
    layout->addWidget(view_);

    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(view_, &QWidget::customContextMenuRequested, this, [this, &contextMenu](const QPoint& place) {
        contextMenu.popup(view_->viewport()->mapToGlobal(place));
    });

    connect(clear, &QAction::triggered, search_, &QLineEdit::clear);
    connect(&source, &CurrentSource::reset, search_, &QLineEdit::clear);
    connect(search_, &QLineEdit::returnPressed, this, &HierarchyPanel::selectFirstMatch);
    connect(search_, &QLineEdit::textChanged, this, [this, clear, noMatch](const QString& words) {
        HierarchyModel& model = view_->entities();
        model.setSearch(words);
        if (model.isSearching()) {
            view_->scrollToTop();
        }
        clear->setVisible(!words.isEmpty());
        noMatch->setVisible(model.isSearching() && model.rowCount() == 0);
    });
}

void HierarchyPanel::startSearch() {
    search_->setFocus();
    search_->selectAll();
}

void HierarchyPanel::collapseAll() {
    view_->collapseAll();
}

void HierarchyPanel::renameCurrent() {
    if (!view_->entities().indexOf(source_->current()).isValid()) {
        search_->clear();
    }

    const QModelIndex row = view_->entities().indexOf(source_->current());
    view_->scrollTo(row);
    view_->edit(row);
}

void HierarchyPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        search_->clear();
        view_->setFocus();
    } else if (event->key() == Qt::Key_Down && search_->hasFocus()) {
        selectFirstMatch();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void HierarchyPanel::selectFirstMatch() {
    if (const QModelIndex first = view_->entities().index(0, 0); first.isValid()) {
        source_->select({view_->entities().idAt(first)});
        view_->setFocus();
    }
}

} // namespace diorama
