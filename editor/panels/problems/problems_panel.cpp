#include "editor/panels/problems/problems_panel.h"

#include "editor/widgets/text_editor.h"
#include "editor/widgets/theme.h"

#include <QHeaderView>
#include <QPainter>

namespace diorama {
namespace {

constexpr std::size_t kMostShown = CurrentSource::kMostLocated;

enum Column { kEntityColumn, kMessageColumn, kPlaceColumn };

QString placeOf(const Diagnostic& problem) {
    const QString file = pathToQt(fs::path(problem.file).filename());
    return problem.line > 0 ? QString("%1:%2").arg(file).arg(problem.line) : file;
}

} // namespace

ProblemsPanel::ProblemsPanel(CurrentSource& source) : source_(source) {
    setHeaderLabels({tr("Entity"), tr("Problem"), tr("Place")});
    setAccessibleName(tr("Problems"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({14, 14});

    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(kMessageColumn, QHeaderView::Stretch);
    header()->setSectionResizeMode(kPlaceColumn, QHeaderView::ResizeToContents);

    const auto goTo = [this](const QModelIndex& index) {
        if (index.row() < std::ssize(shown_) && !shown_[index.row()].entity.empty()) {
            source_->select({shown_[index.row()].entity});
        }
    };
    connect(this, &QTreeWidget::clicked, this, goTo);
    connect(this, &QTreeWidget::activated, this, goTo);
    connect(this, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.row() < std::ssize(shown_)) {
            openInTextEditor(*this, toQt(shown_[index.row()].file), shown_[index.row()].line);
        }
    });

    connect(&source, &CurrentSource::problemsFound, this, &ProblemsPanel::list);
    list({});
}

void ProblemsPanel::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    setColumnWidth(kEntityColumn, std::min(140, width() / 4));
    setColumnHidden(kPlaceColumn, width() < 480);
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (shown_.empty()) {
        QPainter painter(viewport());
        painter.setPen(theme::kDimText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No problems"));
    }
}

void ProblemsPanel::list(Diagnostics problems) {
    const std::size_t total = problems.size();
    problems.resize(std::min(total, kMostShown));

    setWindowTitle(total == 0 ? tr("Problems") : tr("Problems (%1)").arg(total));
    setHeaderHidden(total == 0);
    if (problems == shown_ && total <= kMostShown) {
        return;
    }

    shown_ = std::move(problems);
    clear();

    const QIcon error = theme::icon(Severity::Error);
    const QIcon warning = theme::icon(Severity::Warning);
    for (const Diagnostic& problem : shown_) {
        const QString entity =
            problem.entity.empty()
                ? (problem.file.ends_with(".lua") || problem.file.ends_with(kProjectFileName) ? tr("Project")
                                                                                              : tr("Scene"))
                : toQt(problem.entityName.empty() ? problem.entity : problem.entityName);
        auto* item = new QTreeWidgetItem(this, {entity, toQt(problem.explanation()), placeOf(problem)});
        item->setIcon(kEntityColumn, problem.severity == Severity::Error ? error : warning);
        item->setToolTip(kMessageColumn, theme::plainTip(toQt(problem.textWithCallers())));
        item->setForeground(kPlaceColumn, theme::kDimText);
    }
    if (total > kMostShown) {
        new QTreeWidgetItem(
            this, {QString(), tr("and %1 more; 'diorama check' lists them all").arg(total - kMostShown)});
    }
}

} // namespace diorama
