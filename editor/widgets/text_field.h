#pragma once

#include <QLineEdit>

namespace diorama {

/// A line of text that reports only what the user finished typing: on Enter, or on leaving it. Esc takes it
/// back.
class TextField : public QLineEdit {
    Q_OBJECT

public:
    TextField();

    /// Shows the value that it stands for, unless the user is typing over it.
    void showText(const QString& text);

    /// Says why the typed text was not taken.
    void refuse(const QString& reason);

Q_SIGNALS:
    void committed(const QString& text);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    void commit();

private:
    void restore();

    QString shown_;
};

/// Has the field in focus hand over what was typed into it.
void finishTyping(QWidget& window);

} // namespace diorama
