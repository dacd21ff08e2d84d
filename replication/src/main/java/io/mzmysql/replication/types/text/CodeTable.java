package io.mzmysql.replication.types.text;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.InflaterInputStream;

/**
 * Maps every unsigned 32-bit code to a short list of values. Codes come in runs that share one
 * list, in which the last value either stays the same or rises with the code.
 *
 * <p>The resource, written by the tests' {@code TableGenerator}, is a series of a name, a length
 * and so many deflated bytes. Those are ints: the number of runs; each run's distance from the one
 * before; each run's count of values, doubled, plus one if it rises; and each value's difference
 * from the one before.
 */
final class CodeTable {
  static final String RESOURCE = "tables.bin";

  /** Holds the tables whose names start with 1400. */
  static final String MARIADB_RESOURCE = "mariadb-tables.bin";

  static final int NONE = -1;

  /** Maps each code to itself. */
  static final CodeTable IDENTITY = new CodeTable(IntBuffer.wrap(new int[] {1, 0, 3, 0}));

  private static final Map<String, CodeTable> LOADED = new ConcurrentHashMap<>();

  /** The first code of each run, with the sign bit flipped so that signed order is right. */
  private final int[] starts;

  private final int[] offsets;
  private final boolean[] rises;
  private final int[] values;

  /** The run of each 16-bit code, which spares the search. */
  private final char[] shortCodeRuns = new char[Character.MAX_VALUE + 1];

  private CodeTable(IntBuffer data) {
    int[] ints = new int[data.remaining()];
    data.get(ints);
    int runs = ints[0];
    starts = Arrays.copyOfRange(ints, 1, 1 + runs);
    starts[0] ^= Integer.MIN_VALUE;
    accumulate(starts);
    values = Arrays.copyOfRange(ints, 1 + 2 * runs, ints.length);
    accumulate(values);
    offsets = new int[runs + 1];
    rises = new boolean[runs];
    for (int run = 0; run < runs; run++) {
      offsets[run + 1] = offsets[run] + ints[1 + runs + run] / 2;
      rises[run] = ints[1 + runs + run] % 2 == 1;
    }
    for (int code = 0, run = 0; code < shortCodeRuns.length; code++) {
      if (run + 1 < runs && starts[run + 1] == (code ^ Integer.MIN_VALUE)) {
        run++;
      }
      shortCodeRuns[code] = (char) run;
    }
  }

  static CodeTable named(String name) {
    CodeTable table = LOADED.get(name);
    return table != null ? table : LOADED.computeIfAbsent(name, CodeTable::load);
  }

  /** The first value of a code, or {@link #NONE}. */
  int get(int code) {
    int run = run(code);
    return count(run) == 0 ? NONE : value(run, 0, code);
  }

  int run(int code) {
    if (code >>> Character.SIZE == 0) {
      return shortCodeRuns[code];
    }
    int found = Arrays.binarySearch(starts, code ^ Integer.MIN_VALUE);
    return found >= 0 ? found : -found - 2;
  }

  int count(int run) {
    return offsets[run + 1] - offsets[run];
  }

  int value(int run, int index, int code) {
    int value = values[offsets[run] + index];
    boolean rising = rises[run] && index == count(run) - 1;
    return rising ? value + (code ^ Integer.MIN_VALUE) - starts[run] : value;
  }

  private static CodeTable load(String name) {
    try (var in =
        new DataInputStream(
            new BufferedInputStream(
                CodeTable.class.getResourceAsStream(
                    name.startsWith("1400") ? MARIADB_RESOURCE : RESOURCE)))) {
      while (!in.readUTF().equals(name)) {
        in.skipNBytes(in.readInt());
      }
      in.readInt();
      try (var inflated = new InflaterInputStream(in)) {
        return new CodeTable(ByteBuffer.wrap(inflated.readAllBytes()).asIntBuffer());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the table " + name, e);
    }
  }

  private static void accumulate(int[] differences) {
    for (int i = 1; i < differences.length; i++) {
      differences[i] += differences[i - 1];
    }
  }
}
