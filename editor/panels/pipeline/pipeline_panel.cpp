#include "editor/panels/pipeline/pipeline_panel.h"

#include "editor/model/text.h"
#include "editor/widgets/theme.h"

#include <QHeaderView>

namespace diorama {
namespace {

enum Column { kNameColumn, kPolicyColumn, kNeedsColumn, kProvidesColumn, kTimeColumn };

QTreeWidgetItem* addSystem(QTreeWidgetItem* stage, const Pipeline::Participant& system) {
    auto* item = new QTreeWidgetItem(stage, {toQt(system.type->name), toQt(system.broughtBy->name)});
    item->setIcon(kNameColumn, theme::policyIcon(system.broughtBy->name));
    item->setToolTip(kNameColumn, theme::plainTip(toQt(system.type->help)));
    item->setForeground(kTimeColumn, theme::kDimText);
    item->setTextAlignment(kTimeColumn, Qt::AlignRight | Qt::AlignVCenter);
    return item;
}

QString timeText(double milliseconds) {
    return PipelinePanel::tr("%1 ms").arg(milliseconds, 0, 'f', 3);
}

} // namespace

PipelinePanel::PipelinePanel(CurrentSource& source) : source_(source) {
    setWindowTitle(tr("Pipeline"));
    setAccessibleName(windowTitle());
    setHeaderLabels({tr("Stage and systems"), tr("Policy"), tr("Needs"), tr("Provides"), tr("Time")});
    headerItem()->setTextAlignment(kTimeColumn, Qt::AlignRight | Qt::AlignVCenter);
    setUniformRowHeights(true);
    setIndentation(16);
    setIconSize({14, 14});

    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setSectionResizeMode(kNameColumn, QHeaderView::Interactive);
    setColumnWidth(kNameColumn, 210);

    connect(&source, &CurrentSource::reset, this, &PipelinePanel::rebuild);
    connect(&source, &CurrentSource::changed, this, &PipelinePanel::showTimes);
    rebuild();
}

void PipelinePanel::rebuild() {
    clear();
    stages_.clear();

    std::vector<QTreeWidgetItem*> above{invisibleRootItem()};
    for (const Pipeline::Stage& stage : source_->world().pipeline().stages()) {
        above.resize(stage.depth + 1);
        auto* item = new QTreeWidgetItem(above.back(), {toQt(stage.name)});
        item->setTextAlignment(kTimeColumn, Qt::AlignRight | Qt::AlignVCenter);
        above.push_back(stages_.emplace_back(item));

        for (const Pipeline::Entry& entry : stage.entries) {
            QTreeWidgetItem* system = addSystem(item, entry.system);
            system->setText(kNeedsColumn, listToQt(entry.step->needs));
            system->setText(kProvidesColumn, listToQt(entry.step->provides));
        }
    }
    expandAll();
}

void PipelinePanel::showTimes() {
    if (!source_->isPlaying()) {
        return;
    }

    const std::span<const Pipeline::Stage> stages = source_->world().pipeline().stages();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        stages_[i]->setText(kTimeColumn, timeText(stages[i].milliseconds));
        for (int row = 0; row < std::ssize(stages[i].entries); ++row) {
            stages_[i]->child(row)->setText(kTimeColumn, timeText(stages[i].entries[row].milliseconds));
        }
    }
}

} // namespace diorama
