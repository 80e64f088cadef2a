#include "editor/panels/console/console_panel.h"

#include "editor/model/text.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QScrollBar>
#include <QToolButton>
#include <QTreeWidget>

namespace diorama {
namespace {

constexpr int kMostLines = 2000;
constexpr qsizetype kLongestLine = 4000;

enum Column { kTextColumn, kCountColumn, kFileColumn, kFrameColumn };
enum Role { kFileRole = Qt::UserRole, kLineRole };

/// A click on it opens that line.
QTreeWidgetItem* makeConsoleRow(const QString& text, const QString& file, int line) {
    const QString name = QFileInfo(file).fileName();
    auto* item = new QTreeWidgetItem({QString(text).replace('\t', "    ").replace('\n', " ↵ "), "",
                                      line > 0 ? QString("%1:%2").arg(name).arg(line) : name});
    item->setData(kTextColumn, kFileRole, file);
    item->setData(kTextColumn, kLineRole, line);
    item->setToolTip(kTextColumn, theme::plainTip(text));
    item->setForeground(kCountColumn, theme::kDimText);
    item->setForeground(kFileColumn, theme::kDimText);
    return item;
}

QTreeWidgetItem* makeCallerRow(const StackFrame& caller) {
    const QString place = QString("%1:%2").arg(QFileInfo(toQt(caller.file)).fileName()).arg(caller.line);
    QTreeWidgetItem* item = makeConsoleRow(
        caller.function.empty() ? ConsolePanel::tr("called from %1").arg(place)
                                : ConsolePanel::tr("called from %1, in %2").arg(place, toQt(caller.function)),
        toQt(caller.file), caller.line);
    item->setForeground(kTextColumn, theme::kDimText);
    return item;
}

} // namespace

ConsolePanel::ConsolePanel() : list_(new QTreeWidget) {
    setWindowTitle(tr("Console"));

    setFocusProxy(list_);
    list_->setObjectName("console");
    list_->setAccessibleName(tr("Console"));
    list_->setColumnCount(4);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setItemsExpandable(false);
    list_->setUniformRowHeights(true);
    list_->setIconSize({14, 14});
    list_->header()->setStretchLastSection(false);
    list_->header()->setResizeContentsPrecision(0);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(kTextColumn, QHeaderView::Stretch);

    QToolButton* clearButton = theme::iconButton("delete", tr("Clear the console"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 2, 4, 0);
    row->setSpacing(2);
    row->addWidget(list_);
    row->addWidget(clearButton, 0, Qt::AlignTop);

    connect(clearButton, &QToolButton::clicked, this, &ConsolePanel::clear);
    connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int column) {
        if (const QVariant frame = item->data(column, Qt::UserRole);
            column == kFrameColumn && frame.isValid()) {
            Q_EMIT frameChosen(frame.toUInt());
            return;
        }
        openInTextEditor(*this, item->data(kTextColumn, kFileRole).toString(),
                         item->data(kTextColumn, kLineRole).toInt());
    });
}

void ConsolePanel::print(const QString& text, const Diagnostic& place) {
    add({text.left(kLongestLine), toQt(place.file), place.line});
}

void ConsolePanel::report(const Diagnostic& diagnostic) {
    const QString entity = toQt(diagnostic.entityName.empty() ? diagnostic.entity : diagnostic.entityName);
    errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
    add({(entity.isEmpty() ? "" : entity + ": ") + toQt(diagnostic.explanation()), toQt(diagnostic.file),
         diagnostic.line, diagnostic.severity, diagnostic.callers});
}

void ConsolePanel::clear() {
    waiting_.clear();
    list_->clear();
    repeats_ = 0;
    errors_ = 0;
    setWindowTitle(tr("Console"));
}

void ConsolePanel::add(Line line) {
    repeats_ = line == last_ ? repeats_ + 1 : 1;
    last_ = std::move(line);

    if (repeats_ > 1 && !waiting_.empty()) {
        waiting_.back().count = repeats_;
    } else if (repeats_ > 1) {
        list_->topLevelItem(list_->topLevelItemCount() - 1)
            ->setText(kCountColumn, QString("×%1").arg(repeats_));
    } else {
        waiting_.push_back({last_, 1, frameNow_ ? frameNow_() : std::nullopt});
    }

    if (std::ssize(waiting_) > kMostLines) {
        waiting_.pop_front();
    }
    showing_.request();
}

void ConsolePanel::showWaiting() {
    const bool wasAtEnd = list_->verticalScrollBar()->value() == list_->verticalScrollBar()->maximum();

    QList<QTreeWidgetItem*> items;
    for (const auto& [line, count, frame] : std::exchange(waiting_, {})) {
        QTreeWidgetItem* item = makeConsoleRow(line.text, line.file, line.line);
        item->setText(kCountColumn, count > 1 ? QString("×%1").arg(count) : "");
        if (frame) {
            item->setText(kFrameColumn, tr("frame %1").arg(*frame));
            item->setData(kFrameColumn, Qt::UserRole, *frame);
            item->setForeground(kFrameColumn, theme::kAccent);
            item->setToolTip(kFrameColumn, tr("Rewind to this frame"));
        }
        for (const StackFrame& caller : line.callers) {
            item->addChild(makeCallerRow(caller));
        }
        if (line.severity) {
            item->setIcon(kTextColumn, theme::icon(*line.severity));
        }
        items << item;
    }

    list_->addTopLevelItems(items);
    for (QTreeWidgetItem* item : items) {
        if (item->childCount() > 0) {
            item->setExpanded(true);
        }
    }
    if (const int excess = list_->topLevelItemCount() - kMostLines; excess > 0) {
        list_->model()->removeRows(0, excess);
    }
    if (wasAtEnd) {
        list_->scrollToBottom();
    }
    setWindowTitle(errors_ > 0 ? tr("Console (%1)").arg(errors_) : tr("Console"));
}

} // namespace diorama
