package io.mzmysql.replication.types.text;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;

/** Gathers codes, in rising order, into the runs that {@link CodeTable} reads. */
final class TableWriter {
  private static final class Run {
    final int start;
    final int[] values;
    boolean rises;

    Run(int start, int[] values) {
      this.start = start;
      this.values = values;
    }

    boolean gives(int code, int[] wanted, boolean rising) {
      int[] given = values.clone();
      if (rising && given.length > 0) {
        given[given.length - 1] += code - start;
      }
      return Arrays.equals(given, wanted);
    }
  }

  private final List<Run> runs = new ArrayList<>();
  private int next;

  /** Codes that are passed over have no values. */
  void put(int code, int... values) {
    if (code != next) {
      extend(next);
    }
    extend(code, values);
    next = code + 1;
  }

  private void extend(int code, int... values) {
    if (!runs.isEmpty()) {
      Run last = runs.get(runs.size() - 1);
      if (last.gives(code, values, last.rises)) {
        return;
      }
      if (code == last.start + 1 && last.gives(code, values, true)) {
        last.rises = true;
        return;
      }
    }
    runs.add(new Run(code, values));
  }

  void writeTo(DataOutputStream file, String name) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(new DeflaterOutputStream(bytes))) {
      out.writeInt(runs.size());
      writeDifferences(out, runs.stream().mapToInt(run -> run.start).toArray());
      for (Run run : runs) {
        out.writeInt(2 * run.values.length + (run.rises ? 1 : 0));
      }
      writeDifferences(out, runs.stream().flatMapToInt(run -> Arrays.stream(run.values)).toArray());
    }
    file.writeUTF(name);
    file.writeInt(bytes.size());
    bytes.writeTo(file);
  }

  private static void writeDifferences(DataOutputStream out, int[] values) throws IOException {
    for (int i = 0; i < values.length; i++) {
      out.writeInt(values[i] - (i == 0 ? 0 : values[i - 1]));
    }
  }
}
