#pragma once

#include <QFrame>
#include <functional>

class QAbstractButton;
class QLabel;

namespace diorama {

/// A line of text above the viewport, with buttons that act on it. It is hidden while it has no text.
class NoticeBar : public QFrame {
public:
    /// `name` is that of its label, and `role` is "errors" or "warnings".
    NoticeBar(const char* name, const char* role);

    void showText(const QString& text);

    QAbstractButton* addButton(const char* name, const QString& text, const std::function<void()>& act);
    void addCloseButton(const QString& tip, const std::function<void()>& act);

private:
    QLabel* text_;
};

} // namespace diorama
