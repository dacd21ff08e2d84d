package io.mzmysql.sql.function.regex;

import java.util.function.IntPredicate;

/** How often a part of a pattern repeats; the most may be {@link Fragment#UNBOUNDED}. */
record Repetition(int min, int max) {
  Fragment greedy(Fragment body, Registers registers) {
    if (max == 0) {
      return Fragment.EMPTY;
    }
    IntPredicate single = body.single();
    return single == null
        ? loop(body, true, registers)
        : new Fragment(longest(body), next -> run(single, Groups.retreating(next)));
  }

  Fragment lazy(Fragment body, Registers registers) {
    return loop(body, false, registers);
  }

  private long longest(Fragment body) {
    return max == Fragment.UNBOUNDED ? max : body.longest() * max;
  }

  /** A run of single characters needs one choice, however long it is. */
  private Step run(IntPredicate single, Step retreat) {
    int most = max == Fragment.UNBOUNDED ? Integer.MAX_VALUE : max;
    return machine -> {
      int count = 0;
      while (count < min && machine.read(single)) {
        count++;
      }
      if (count < min) {
        return null;
      }
      machine.floor = machine.at;
      while (count < most && machine.read(single)) {
        count++;
      }
      machine.branched |= min < max;
      machine.spend(count);
      return retreat;
    };
  }

  private Fragment loop(Fragment body, boolean greedy, Registers registers) {
    int count = registers.add();
    int reached = registers.add();
    return new Fragment(
        longest(body), next -> new Loop(this, body, greedy, count, reached, next)::enter);
  }

  /** Runs after each round. An unbounded loop ends with a round that reads nothing. */
  private static final class Loop implements Step {
    private final Repetition times;
    private final boolean greedy;
    private final int count;
    private final int reached;
    private final Step next;
    private final Step body;

    Loop(Repetition times, Fragment body, boolean greedy, int count, int reached, Step next) {
      this.times = times;
      this.greedy = greedy;
      this.count = count;
      this.reached = reached;
      this.next = next;
      this.body = body.before(this);
    }

    Step enter(Machine machine) {
      machine.set(count, 0);
      machine.set(reached, machine.at);
      return times.max == 0 ? next : times.min > 0 ? body : either(machine);
    }

    @Override
    public Step run(Machine machine) {
      boolean bounded = times.max != Fragment.UNBOUNDED;
      int rounds = machine.get(count) + 1;
      if (bounded || rounds <= times.min) {
        machine.set(count, rounds);
      }
      if (rounds < times.min) {
        return body;
      } else if (bounded) {
        return rounds == times.max ? next : either(machine);
      } else if (machine.get(reached) == machine.at) {
        return next;
      }
      machine.set(reached, machine.at);
      return either(machine);
    }

    private Step either(Machine machine) {
      return greedy ? machine.choose(body, next) : machine.choose(next, body);
    }
  }
}
