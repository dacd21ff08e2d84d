package io.mzmysql.sql.fast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of one expression for the rows of a batch. Arrays may be longer than the size. */
sealed interface Values {
  int size();

  /** The run-time value. */
  @Nullable Object get(int row);

  default boolean isNull(int row) {
    return get(row) == null;
  }

  /** The values of the listed rows; -1 gives NULL. */
  Values select(int[] rows);

  /** Values that fit in longs. A NULL's long is arbitrary. */
  record Longs(Form form, long[] longs, boolean @Nullable [] nulls, int size) implements Values {
    @Override
    public boolean isNull(int row) {
      return nulls != null && nulls[row];
    }

    Longs as(Form other) {
      return new Longs(other, longs, nulls, size);
    }

    @Override
    public @Nullable Object get(int row) {
      return isNull(row) ? null : form.box(longs[row]);
    }

    @Override
    public Longs select(int[] rows) {
      long[] picked = new long[rows.length];
      boolean[] pickedNulls = null;
      for (int i = 0; i < rows.length; i++) {
        int row = rows[i];
        if (row >= 0 && !isNull(row)) {
          picked[i] = longs[row];
        } else {
          pickedNulls = pickedNulls == null ? new boolean[rows.length] : pickedNulls;
          pickedNulls[i] = true;
        }
      }
      return new Longs(form, picked, pickedNulls, rows.length);
    }
  }

  /** For each row a position in a list of run-time values, or -1 for NULL. */
  record Coded(@Nullable Object[] dictionary, int[] codes) implements Values {
    @Override
    public int size() {
      return codes.length;
    }

    @Override
    public @Nullable Object get(int row) {
      return codes[row] < 0 ? null : dictionary[codes[row]];
    }

    @Override
    public Coded select(int[] rows) {
      return new Coded(dictionary, Rows.compose(codes, rows));
    }
  }

  /** Takes run-time values, as longs if they all have one form. */
  static Values of(@Nullable Object[] objects) {
    Form form = null;
    for (Object value : objects) {
      Form own = value == null ? form : Form.of(value);
      if (value != null && (own == null || (form != null && !own.equals(form)))) {
        return new Coded(objects, Rows.all(objects.length));
      }
      form = own;
    }
    form = form == null ? Form.INTEGER : form;
    long[] longs = new long[objects.length];
    boolean[] nulls = null;
    for (int row = 0; row < longs.length; row++) {
      Object value = objects[row];
      if (value != null) {
        longs[row] = form.unbox(value);
      } else {
        nulls = nulls == null ? new boolean[longs.length] : nulls;
        nulls[row] = true;
      }
    }
    return new Longs(form, longs, nulls, longs.length);
  }

  /** Joins runs of values end to end. */
  static Values concat(List<Values> runs) {
    if (runs.size() == 1) {
      return runs.get(0);
    }
    int size = runs.stream().mapToInt(Values::size).sum();
    Form form = !runs.isEmpty() && runs.get(0) instanceof Longs first ? first.form() : null;
    if (form != null
        && runs.stream().allMatch(run -> run instanceof Longs each && each.form().equals(form))) {
      return concatLongs(runs, form, size);
    }
    @Nullable Object[] objects = new Object[size];
    int at = 0;
    for (Values run : runs) {
      for (int row = 0; row < run.size(); row++) {
        objects[at++] = run.get(row);
      }
    }
    return of(objects);
  }

  private static Longs concatLongs(List<Values> runs, Form form, int size) {
    long[] longs = new long[size];
    boolean[] nulls = null;
    int at = 0;
    for (Values each : runs) {
      Longs run = (Longs) each;
      System.arraycopy(run.longs(), 0, longs, at, run.size());
      if (run.nulls() != null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        System.arraycopy(run.nulls(), 0, nulls, at, run.size());
      }
      at += run.size();
    }
    return new Longs(form, longs, nulls, size);
  }

  /** Applies a function to each row's value, NULL included, but once only to a shared entry. */
  default Values map(Function<@Nullable Object, @Nullable Object> function) {
    if (this instanceof Coded coded && coded.dictionary().length < size()) {
      return mapEntries(coded, function);
    }
    @Nullable Object[] results = new Object[size()];
    for (int row = 0; row < results.length; row++) {
      results[row] = function.apply(get(row));
    }
    return of(results);
  }

  private static Values mapEntries(
      Coded coded, Function<@Nullable Object, @Nullable Object> function) {
    // Only the entries in use: another may belong to a row that an earlier filter kept from
    // failing.
    int[] places = new int[coded.dictionary().length + 1];
    Arrays.fill(places, -1);
    List<@Nullable Object> results = new ArrayList<>();
    int[] rows = new int[coded.size()];
    for (int row = 0; row < rows.length; row++) {
      int entry = coded.codes()[row] + 1;
      if (places[entry] < 0) {
        places[entry] = results.size();
        results.add(function.apply(coded.get(row)));
      }
      rows[row] = places[entry];
    }
    return of(results.toArray()).select(rows);
  }
}
