#include "editor/viewport/option_bar.h"

#include "editor/extension/form.h"
#include "editor/widgets/theme.h"
#include <QBoxLayout>
#include <QLabel>

namespace diorama {

OptionBar::OptionBar(QWidget& viewport, CurrentSource& source, ToolBar& tools, const EditorFeature& features)
    : QFrame(&viewport), source_(source), tools_(tools), features_(features), hint_(theme::label({}, "dim")) {
    setObjectName("options");
    setProperty("role", "card");
    setAttribute(Qt::WA_NoMousePropagation);
    hint_->setObjectName("hint");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 7, 10, 7);
    column->setSpacing(4);
    column->addWidget(hint_);

    viewport.installEventFilter(this);
    connect(&tools, &ToolBar::chosen, this, &OptionBar::showTool);
    showTool();
}

bool OptionBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void OptionBar::showTool() {
    const ToolType& type = tools_.type();
    delete std::exchange(form_, nullptr);

    if (!type.options.empty()) {
        auto* form =
            new Form(source_, features_, type.options, tools_.writtenOptions(), Form::Layout::OneLine);
        connect(form, &Form::committed, this, [this, form] {
            tools_.setOptions(form->values());
            // Once the box has finished with its key, or it would look as if it still had the keyboard.
            QMetaObject::invokeMethod(parentWidget(), qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
            place();
        });
        static_cast<QBoxLayout*>(layout())->insertWidget(0, form_ = form, 0, Qt::AlignLeft);
        form->show();
    }

    hint_->setText(type.hint);
    setSuspended(isSuspended_);
    place();
}

void OptionBar::setSuspended(bool isSuspended) {
    isSuspended_ = isSuspended;
    setVisible(!isSuspended && (!hint_->text().isEmpty() || form_ != nullptr));
}

void OptionBar::place() {
    constexpr int kMargin = 10;
    const QSize room = parentWidget()->size();
    const int wanted =
        std::max(hint_->fontMetrics().horizontalAdvance(hint_->text()) + 24, minimumSizeHint().width());
    const int width = std::min(wanted, room.width() - 2 * kMargin);
    const int height = heightForWidth(width);
    setGeometry(kMargin, room.height() - height - kMargin, width, height);
}

} // namespace diorama
