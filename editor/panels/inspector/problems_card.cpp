#include "editor/panels/inspector/cards.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>

namespace diorama {
namespace {

constexpr std::size_t kMostShown = 20;

class ProblemsCard final : public Card {
public:
    ProblemsCard(EntitySource& source, const std::string& id) : Card(source, id) {
        text_->setObjectName("problems");
        text_->setTextFormat(Qt::RichText);
        text_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        column()->addWidget(text_);

        connect(
            text_, &QLabel::linkActivated, this,
            [this](const QString& index) {
                const Path path = problems_.at(index.toUInt()).path;
                source_.submit({tr("Discard %1").arg(toQt(pathText(path))), {SetValue{id_, path}}});
            },
            Qt::QueuedConnection);
    }

    void refresh() override {
        problems_ = source_.problemsOf(id_);

        QStringList paragraphs;
        for (std::size_t index = 0; index < std::min(problems_.size(), kMostShown); ++index) {
            const Diagnostic& problem = problems_[index];
            const QString link =
                canDiscard(problem.path)
                    ? QString(" <a href=\"%1\">%2</a>").arg(index).arg(tr("Discard&nbsp;value"))
                    : QString();
            const QString place =
                problem.line > 0
                    ? QString(" (%1:%2)").arg(pathToQt(fs::path(problem.file).filename())).arg(problem.line)
                    : "";
            paragraphs << (toQt(problem.explanation()) + place).toHtmlEscaped() + link;
        }

        text_->setText(paragraphs.join("<p style=\"margin-top: 6px\">"));
        theme::setRole(*this, hasErrors(problems_) ? "errors" : "warnings");
        setHidden(problems_.empty());
    }

private:
    /// Fields and policies have their own buttons; this is for what no editor shows.
    bool canDiscard(const Path& path) const {
        const SceneEntity authored = source_.authored(id_);
        const bool isPolicyList = path == Path{"policies"} && !authored.policies.empty();
        const bool hasEditor = world().fieldAt(path, authored.components) != nullptr &&
                               world().recipe(entity()).has(world().schema().authored(path[1])->id);
        return !path.empty() && authored.get(path) && !isPolicyList && !hasEditor;
    }

    QLabel* text_ = theme::label({});
    Diagnostics problems_;
};

} // namespace

Card* makeProblemsCard(EntitySource& source, const std::string& id) {
    return new ProblemsCard(source, id);
}

} // namespace diorama
