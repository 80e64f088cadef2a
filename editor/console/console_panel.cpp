#include "editor/console/console_panel.h"

#include "editor/source/text.h"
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

enum Column { kTextColumn, kCountColumn, kFileColumn };
enum Role { kFileRole = Qt::UserRole, kLineRole };

} // namespace

ConsolePanel::ConsolePanel() : list_(new QTreeWidget) {
    setWindowTitle(tr("Console"));

    setFocusProxy(list_);
    list_->setObjectName("console");
    list_->setAccessibleName(tr("Console"));
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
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
    connect(list_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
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
         diagnostic.line, diagnostic.severity});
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
        waiting_.back().second = repeats_;
    } else if (repeats_ > 1) {
        list_->topLevelItem(list_->topLevelItemCount() - 1)
            ->setText(kCountColumn, QString("×%1").arg(repeats_));
    } else {
        waiting_.emplace_back(last_, 1);
    }

    if (std::ssize(waiting_) > kMostLines) {
        waiting_.pop_front();
    }
    showing_.request();
}

void ConsolePanel::showWaiting() {
    const bool wasAtEnd = list_->verticalScrollBar()->value() == list_->verticalScrollBar()->maximum();

    QList<QTreeWidgetItem*> items;
    for (const auto& [line, count] : std::exchange(waiting_, {})) {
        const QString name = QFileInfo(line.file).fileName();
        auto* item = new QTreeWidgetItem({QString(line.text).replace('\t', "    ").replace('\n', " ↵ "),
                                          count > 1 ? QString("×%1").arg(count) : "",
                                          line.line > 0 ? QString("%1:%2").arg(name).arg(line.line) : name});
        item->setData(kTextColumn, kFileRole, line.file);
        item->setData(kTextColumn, kLineRole, line.line);
        item->setToolTip(kTextColumn,
                         "<p style=\"white-space: pre-wrap\">" + line.text.toHtmlEscaped() + "</p>");
        item->setForeground(kCountColumn, theme::kDimText);
        item->setForeground(kFileColumn, theme::kDimText);
        if (line.severity) {
            item->setIcon(kTextColumn, theme::icon(*line.severity));
        }
        items << item;
    }

    list_->addTopLevelItems(items);
    if (const int excess = list_->topLevelItemCount() - kMostLines; excess > 0) {
        list_->model()->removeRows(0, excess);
    }
    if (wasAtEnd) {
        list_->scrollToBottom();
    }
    setWindowTitle(errors_ > 0 ? tr("Console (%1)").arg(errors_) : tr("Console"));
}

} // namespace diorama
