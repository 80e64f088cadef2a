#include "editor/widgets/chooser.h"

#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QScreen>
#include <QStyledItemDelegate>

namespace diorama {
namespace {

constexpr int kWidth = 340;
constexpr int kHeight = 300;
constexpr int kTextLeft = 32;
constexpr int kTextWidth = kWidth - kTextLeft - 36;
constexpr int kGap = 5;
constexpr int kPictureSide = 40;

/// Or above it, where the screen has no room below.
QPoint cornerBelow(const QWidget& anchor) {
    const QRect screen = anchor.screen()->availableGeometry();
    const QPoint corner = anchor.mapToGlobal(anchor.rect().bottomRight());
    const bool fitsBelow = corner.y() + kHeight < screen.bottom();
    return {std::max(corner.x() - kWidth + 1, screen.left()),
            fitsBelow ? corner.y() + 3 : corner.y() - anchor.height() - kHeight};
}

QPoint cornerAtTopOf(const QWidget& window) {
    return window.mapToGlobal(QPoint((window.width() - kWidth) / 2, 90));
}

/// A title, with its wrapped detail below.
class ChoiceDelegate final : public QStyledItemDelegate {
public:
    ChoiceDelegate(const std::vector<Choice>& choices, QObject* parent)
        : QStyledItemDelegate(parent), choices_(choices) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (choices_[index.row()].picture) {
            return {kTextWidth, kPictureSide + 4};
        }

        const QString& detail = choices_[index.row()].detail;
        const int below =
            detail.isEmpty()
                ? 0
                : option.fontMetrics.boundingRect(0, 0, kTextWidth, 0, Qt::TextWordWrap, detail).height();
        return {kTextWidth, option.fontMetrics.height() + below + 2 * kGap};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const Choice& choice = choices_[index.row()];
        const QRect& box = option.rect;
        const int line = option.fontMetrics.height();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(box, option.palette.highlight());
        }

        if (choice.picture) {
            paintWithPicture(*painter, option, choice);
            return;
        }
        choice.icon.paint(painter, {box.left() + 8, box.top() + kGap, 16, line}, Qt::AlignCenter,
                          choice.allowed ? QIcon::Normal : QIcon::Disabled);
        painter->setPen(choice.allowed ? option.palette.text().color() : theme::kDimText);
        painter->drawText(QRect(box.left() + kTextLeft, box.top() + kGap, kTextWidth, line),
                          option.fontMetrics.elidedText(choice.title, Qt::ElideLeft, kTextWidth));
        painter->setPen(theme::legible(choice.allowed ? theme::kDimText.lighter(130) : theme::kWarning));
        painter->drawText(QRect(box.left() + kTextLeft, box.top() + kGap + line, kTextWidth, box.height()),
                          Qt::TextWordWrap, choice.detail);
    }

private:
    /// Its title is a path, whose name goes above its folder.
    static void paintWithPicture(QPainter& painter, const QStyleOptionViewItem& option,
                                 const Choice& choice) {
        const QRect frame(option.rect.topLeft() + QPoint(4, 2), QSize(kPictureSide, kPictureSide));
        if (const QIcon picture = choice.picture(); !picture.isNull()) {
            picture.paint(&painter, frame);
        } else {
            choice.icon.paint(&painter, frame.adjusted(10, 10, -10, -10));
        }

        const QString folder = choice.title.section('/', 0, -2);
        const QRect text = option.rect.adjusted(kPictureSide + 12, 4, -4, -4);
        const auto write = [&](const QString& words, const QColor& color, Qt::Alignment place) {
            painter.setPen(color);
            painter.drawText(text, static_cast<int>(place),
                             option.fontMetrics.elidedText(words, Qt::ElideLeft, text.width()));
        };
        write(choice.title.section('/', -1), option.palette.text().color(),
              folder.isEmpty() ? Qt::AlignVCenter : Qt::AlignTop);
        write(folder, theme::legible(theme::kDimText.lighter(130)), Qt::AlignBottom);
    }

    const std::vector<Choice>& choices_;
};

} // namespace

Chooser::Chooser(QWidget* anchor, const QString& placeholder, Search search, Place place)
    : QFrame(anchor, Qt::Popup), search_(std::move(search)), words_(new QLineEdit), list_(new QListWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "popup");

    words_->setPlaceholderText(placeholder);
    words_->setAccessibleName(placeholder);
    list_->setAccessibleName(tr("Matches"));
    words_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);
    list_->setItemDelegate(new ChoiceDelegate(choices_, this));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setMouseTracking(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(words_);
    layout->addWidget(list_);

    connect(words_, &QLineEdit::textChanged, this, &Chooser::fill);
    connect(list_, &QListWidget::entered, list_,
            [this](const QModelIndex& index) { list_->setCurrentRow(index.row()); });
    connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });

    fill({});
    setGeometry({place == Place::BelowAnchor ? cornerBelow(*anchor) : cornerAtTopOf(*anchor->window()),
                 QSize(kWidth, kHeight)});
    show();
    words_->setFocus();
}

void Chooser::redraw() {
    list_->viewport()->update();
}

void Chooser::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        choose(list_->currentRow());
    } else if (const int count = list_->count();
               count > 0 && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)) {
        list_->setCurrentRow((list_->currentRow() + (event->key() == Qt::Key_Down ? 1 : count - 1)) % count);
    } else {
        QFrame::keyPressEvent(event);
    }
}

void Chooser::fill(const QString& words) {
    list_->clear();
    choices_ = search_(words.trimmed());
    if (choices_.empty()) {
        choices_.push_back({.title = tr("Nothing matches"), .allowed = false});
    }

    for (const Choice& choice : choices_) {
        auto* item = new QListWidgetItem(choice.title, list_);
        item->setData(Qt::AccessibleDescriptionRole, choice.detail);
    }
    list_->setCurrentRow(0);
}

void Chooser::choose(int row) {
    if (row >= 0 && choices_[row].allowed) {
        close();
        Q_EMIT chosen(choices_[row].key);
    }
}

} // namespace diorama
