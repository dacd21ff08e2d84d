package io.mzmysql.sql.function.regex;

/** The meanings of parentheses. */
final class Groups {
  private Groups() {}

  /** A group's bounds change only at its end, so a reference within it sees the last match. */
  static Fragment capture(Fragment body, int group, Registers registers) {
    int opened = registers.add();
    return new Fragment(
        body.longest(),
        next -> {
          Step first =
              body.before(
                  machine -> {
                    machine.set(Registers.start(group), machine.get(opened));
                    machine.set(Registers.end(group), machine.at);
                    return next;
                  });
          return machine -> {
            machine.set(opened, machine.at);
            return first;
          };
        });
  }

  static Fragment atomic(Fragment body, Registers registers) {
    int height = registers.add();
    return new Fragment(
        body.longest(),
        next -> {
          Step first =
              body.before(
                  machine -> {
                    machine.dropChoices(machine.get(height));
                    return next;
                  });
          return machine -> {
            machine.set(height, machine.height());
            return first;
          };
        });
  }

  /** As in ICU, what it reads counts towards the length of a look-behind around it. */
  static Fragment lookAhead(Fragment body, boolean wanted, Registers registers) {
    Fragment unlimited =
        new Fragment(
            body.longest(),
            next -> {
              Step first = body.before(next);
              return machine -> {
                machine.set(Registers.LIMIT, machine.text.length());
                return first;
              };
            });
    return assertion(unlimited, wanted, registers);
  }

  /** Tries the nearest start first, and must end where it began. */
  static Fragment lookBehind(Fragment body, boolean wanted, Registers registers) {
    if (body.longest() == Fragment.UNBOUNDED) {
      throw RegexError.LOOK_BEHIND.error();
    }
    Fragment behind =
        new Fragment(
            0,
            next -> {
              Step retreat =
                  retreating(body.before(m -> m.at == m.get(Registers.LIMIT) ? next : null));
              return machine -> {
                machine.set(Registers.LIMIT, machine.at);
                machine.floor = (int) Math.max(0, machine.at - body.longest());
                return retreat;
              };
            });
    return assertion(behind, wanted, registers);
  }

  /** Takes a step here, and if that fails a character earlier, down to the machine's floor. */
  static Step retreating(Step step) {
    return new Step() {
      @Override
      public Step run(Machine machine) {
        if (machine.at > machine.floor) {
          int size = Character.charCount(machine.text.codePointBefore(machine.at));
          machine.push(this, machine.at - size, machine.floor);
        }
        return step;
      }
    };
  }

  private static Fragment assertion(Fragment body, boolean wanted, Registers registers) {
    int position = registers.add();
    int limit = registers.add();
    int height = registers.add();
    return new Fragment(
        body.longest(),
        next -> {
          Step first =
              body.before(
                  machine -> {
                    machine.dropChoices(machine.get(height));
                    machine.at = machine.get(position);
                    machine.set(Registers.LIMIT, machine.get(limit));
                    return wanted ? next : null;
                  });
          return machine -> {
            machine.set(position, machine.at);
            machine.set(limit, machine.get(Registers.LIMIT));
            machine.set(height, machine.height());
            return wanted ? first : machine.choose(first, next);
          };
        });
  }
}
