#include "editor/widgets/formula.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <random>
#include <string>

namespace diorama {
namespace {

/// Whatever it can't read makes the result NaN.
class Calculator {
public:
    Calculator(std::string_view text, SelectionPlace place, std::uint64_t seed)
        : rest_(text), place_(place), seed_(seed) {}

    double whole() {
        const double value = sum();
        skipSpaces();
        return rest_.empty() ? value : NAN;
    }

private:
    void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }

    bool take(char sign) {
        skipSpaces();
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+')) {
                value += product();
            } else if (take('-')) {
                value -= product();
            } else {
                return value;
            }
        }
    }

    double product() {
        for (double value = factor();;) {
            if (take('*')) {
                value *= factor();
            } else if (take('/')) {
                value /= factor();
            } else {
                return value;
            }
        }
    }

    double factor() {
        if (take('-')) {
            return -factor();
        }
        take('+');
        if (take('R') || take('r')) {
            return between(true);
        }
        if (take('L') || take('l')) {
            return between(false);
        }
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : NAN;
        }

        double number = NAN;
        rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), number).ptr -
                            rest_.data());
        return number;
    }

    double between(bool isRandom) {
        const double from = take('(') ? sum() : NAN;
        const double to = take(';') ? sum() : NAN;
        if (!take(')')) {
            return NAN;
        }

        constexpr std::uint64_t kSteps = 1000;
        std::seed_seq seeds{seed_++, std::uint64_t{place_.index}};
        const double random = static_cast<double>(std::mt19937(seeds)() % (kSteps + 1)) / kSteps;
        const double even = static_cast<double>(place_.index) /
                            static_cast<double>(std::max<std::size_t>(place_.count, 2) - 1);
        return from + (to - from) * (isRandom ? random : even);
    }

    std::string_view rest_;
    SelectionPlace place_;
    std::uint64_t seed_;
};

/// So that 0.1+0.2 is saved as 0.3.
double withoutRoundingError(double number) {
    std::array<char, 32> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 14)
            .ptr;
    std::from_chars(digits.data(), end, number);
    return number;
}

} // namespace

std::optional<Formula> readFormula(std::string_view text) {
    constexpr std::size_t kLongestFormula = 200;

    std::string plain(text.substr(std::min(text.find_first_not_of(' '), text.size())));
    // Between the two numbers of R or L a comma separates, unless a semicolon does that.
    const bool varies = plain.find_first_of("RrLl") != std::string::npos;
    std::ranges::replace(plain, ',', varies && plain.find(';') == std::string::npos ? ';' : '.');

    const char sign = plain.size() > 1 && plain[1] == '=' ? plain[0] : '=';
    const auto valueAt = [sum = plain.substr(sign == '=' ? 0 : 2),
                          seed = std::uint64_t{std::random_device()()}](SelectionPlace place) {
        return Calculator(sum, place, seed).whole();
    };
    const double first = plain.size() > kLongestFormula ? NAN : valueAt({});
    if (!std::isfinite(first) || std::string_view("=+-*/").find(sign) == std::string_view::npos ||
        (sign == '/' && first == 0)) {
        return std::nullopt;
    }

    const auto apply = [sign, valueAt](double old, SelectionPlace place) {
        const double value = valueAt(place);
        if (sign == '+' || sign == '-') {
            return withoutRoundingError(sign == '+' ? old + value : old - value);
        }
        if (sign == '*' || sign == '/') {
            return withoutRoundingError(sign == '*' ? old * value : old / value);
        }
        return withoutRoundingError(value);
    };
    return Formula(apply, varies);
}

} // namespace diorama
