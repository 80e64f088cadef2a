#include "editor/inspector/field_editor.h"
#include "editor/widgets/number_field.h"

namespace diorama {
namespace {

/// One number, or a vector of them.
class NumbersEditor final : public FieldEditor {
public:
    NumbersEditor(const FieldBinding& bound, std::size_t count) : FieldEditor(bound) {
        for (std::size_t lane = 0; lane < count; ++lane) {
            NumberField* box =
                add(new NumberField(field(), count > 1 ? QChar(field().lanes.at(lane)) : QChar()));
            boxes_.push_back(box);

            connect(box, &NumberField::dragStarted, this,
                    [this] { drag_ = binding().source.beginGesture(); });
            connect(box, &NumberField::dragged, this,
                    [this, lane](double number) { binding().set(withLane(lane, number), drag_); });
            connect(box, &NumberField::typed, this, [this, lane, box](double number) {
                if (const Result<void> outcome = binding().set(withLane(lane, number)); !outcome) {
                    box->refuse(toQt(outcome.error()));
                }
            });
        }
    }

    void refresh() override {
        const Value value = lanes();
        for (std::size_t lane = 0; lane < boxes_.size(); ++lane) {
            const Value& number = value.isList() ? value.items()[lane] : value;
            boxes_[lane]->showNumber(number.isNumber() ? std::optional(number.number()) : std::nullopt);
        }
    }

private:
    /// A vector with one wrong number still shows the others, so that mending it loses nothing.
    Value lanes() const {
        const Value written = binding().source.valueAt(binding().entity, binding().path).value;
        return boxes_.size() > 1 && written.items().size() == boxes_.size() ? written : binding().value();
    }

    /// The other lanes keep their exact digits.
    Value withLane(std::size_t lane, double number) const {
        if (boxes_.size() == 1) {
            return number;
        }

        const Value old = lanes();
        std::vector<Value> numbers(old.items().begin(), old.items().end());
        numbers.resize(boxes_.size(), 0);
        numbers[lane] = number;
        return Value::list(std::move(numbers));
    }

    std::vector<NumberField*> boxes_;
    Gesture drag_ = Gesture::None;
};

} // namespace

FieldEditor* makeNumbersEditor(const FieldBinding& binding) {
    if (binding.field.type == FieldType::Vec3) {
        return new NumbersEditor(binding, 3);
    }
    return new NumbersEditor(binding, binding.field.type == FieldType::Vec4 ? 4 : 1);
}

} // namespace diorama
