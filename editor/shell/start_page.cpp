#include "editor/shell/start_page.h"

#include "editor/model/text.h"
#include "editor/project/recent_files.h"
#include "editor/widgets/theme.h"
#include "serialization/project.h"

#include <QAction>
#include <QDir>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace diorama {
namespace {

QPushButton* buttonFor(QAction& action) {
    auto* button = new QPushButton(action.icon(), " " + action.text().remove('&'));
    button->setObjectName("start." + action.objectName());
    button->setAutoDefault(true);
    theme::setRole(*button, "large");
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    return button;
}

QTreeWidgetItem* rowFor(const QString& file) {
    const fs::path scene = file.toStdString();
    Diagnostics reportedOnOpening;
    const fs::path root = projectAround(scene.parent_path(), reportedOnOpening).root;

    QString place = pathToQt(root.parent_path());
    if (place.startsWith(QDir::homePath())) {
        place.replace(0, QDir::homePath().size(), "~");
    }

    auto* row = new QTreeWidgetItem({pathToQt(root.filename()), toQt(pathInProject(root, scene)), place});
    row->setIcon(0, theme::icon("open"));
    row->setData(0, Qt::UserRole, file);
    row->setForeground(2, theme::kDimText);
    row->setSizeHint(0, {0, 32});
    return row;
}

} // namespace

StartPage::StartPage(const QList<QAction*>& beginnings, const QList<QAction*>& examples)
    : recent_(new QTreeWidget),
      nothingRecent_(theme::label(tr("The projects that you open will be listed here."), "dim")) {
    recent_->setObjectName("recent");
    recent_->setAccessibleName(tr("Recent projects"));
    recent_->setColumnCount(3);
    recent_->setHeaderHidden(true);
    recent_->setRootIsDecorated(false);
    recent_->setTextElideMode(Qt::ElideMiddle);
    recent_->header()->setSectionResizeMode(QHeaderView::Stretch);

    const auto choose = [this](const QTreeWidgetItem* row) {
        Q_EMIT chosen(row->data(0, Qt::UserRole).toString());
    };
    connect(recent_, &QTreeWidget::itemClicked, this, choose);
    connect(recent_, &QTreeWidget::itemActivated, this, choose);

    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/diorama.svg").pixmap(48));
    auto* head = new QHBoxLayout;
    head->addWidget(logo);
    head->addWidget(theme::label(tr("Diorama"), "title"), 1);

    auto* begin = new QVBoxLayout;
    begin->addWidget(theme::label(tr("Begin"), "heading"));
    for (QAction* action : beginnings) {
        begin->addWidget(buttonFor(*action));
    }
    if (!examples.empty()) {
        begin->addSpacing(14);
        begin->addWidget(theme::label(tr("Examples"), "heading"));
    }
    for (QAction* action : examples) {
        begin->addWidget(buttonFor(*action));
    }
    begin->addStretch();

    auto* resume = new QVBoxLayout;
    resume->addWidget(theme::label(tr("Recent projects"), "heading"));
    resume->addWidget(nothingRecent_);
    resume->addWidget(recent_, 1);
    resume->addStretch();

    auto* grid = new QGridLayout(this);
    grid->setSpacing(32);
    for (QBoxLayout* box : std::array<QBoxLayout*, 3>{head, begin, resume}) {
        box->setSpacing(10);
    }
    grid->addLayout(head, 1, 1, 1, 2);
    grid->addLayout(begin, 2, 1);
    grid->addLayout(resume, 2, 2);
    grid->setColumnMinimumWidth(1, 200);
    for (const auto& [line, stretch] : {std::pair(0, 1), {2, 3}, {3, 1}}) {
        grid->setColumnStretch(line, stretch);
        grid->setRowStretch(line, stretch);
    }
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    recent_->clear();
    for (const QString& file : RecentFiles::existing()) {
        recent_->addTopLevelItem(rowFor(file));
    }

    const bool any = recent_->topLevelItemCount() > 0;
    recent_->setVisible(any);
    nothingRecent_->setVisible(!any);
    recent_->setCurrentItem(recent_->topLevelItem(0));
    setFocusProxy(any ? static_cast<QWidget*>(recent_) : findChild<QPushButton*>());
    setFocus();
}

} // namespace diorama
