#include "editor/widgets/notice_bar.h"

#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace diorama {

NoticeBar::NoticeBar(const char* name, const char* role) : text_(theme::label({})) {
    setProperty("role", role);
    text_->setObjectName(name);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(text_, 1);
    hide();
}

void NoticeBar::showText(const QString& text) {
    text_->setText(text);
    setVisible(!text.isEmpty());
}

QAbstractButton* NoticeBar::addButton(const char* name, const QString& text,
                                      const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, act);
    layout()->addWidget(button);
    return button;
}

void NoticeBar::addCloseButton(const QString& tip, const std::function<void()>& act) {
    QToolButton* button = theme::iconButton("close", tip);
    connect(button, &QToolButton::clicked, this, act);
    connect(button, &QToolButton::clicked, this, &QWidget::hide);
    layout()->addWidget(button);
}

} // namespace diorama
