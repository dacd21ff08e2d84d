package io.mzmysql.sql.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.mzmysql.replication.types.json.Json;
import io.mzmysql.replication.types.json.JsonBytes;
import io.mzmysql.sql.exec.SortStep.Entry;
import io.mzmysql.sql.expr.SqlError;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorted rows in an owner-only temporary file, which is gone once closed or the process ends. */
final class SortedFile implements Iterator<Entry> {
  private static final int BUFFER_BYTES = 1 << 15;

  private enum Tag {
    NULL,
    LONG,
    DOUBLE,
    DECIMAL,
    TEXT,
    BYTES,
    JSON
  }

  private static final Tag[] TAGS = Tag.values();

  private final FileChannel file;
  private final DataInputStream in;
  private int left;
  private int width;

  SortedFile() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile("mzmysql-sort", null), READ, WRITE, DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES));
  }

  void write(List<Entry> entries) {
    var out =
        new DataOutputStream(
            new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
    try {
      for (Entry entry : entries) {
        writeBytes(entry.key, out);
        width = entry.row.length;
        for (Object value : entry.row) {
          writeValue(value, out);
        }
      }
      out.flush();
      file.position(0);
      left = entries.size();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public boolean hasNext() {
    return left > 0;
  }

  @Override
  public Entry next() {
    left--;
    try {
      byte[] key = readBytes();
      @Nullable Object[] row = new Object[width];
      for (int i = 0; i < width; i++) {
        row[i] = readValue();
      }
      return new Entry(key, row);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static void writeValue(@Nullable Object value, DataOutputStream out) throws IOException {
    if (value == null) {
      out.write(Tag.NULL.ordinal());
    } else if (value instanceof Long number) {
      out.write(Tag.LONG.ordinal());
      out.writeLong(number);
    } else if (value instanceof Double number) {
      out.write(Tag.DOUBLE.ordinal());
      out.writeDouble(number);
    } else if (value instanceof byte[] bytes) {
      out.write(Tag.BYTES.ordinal());
      writeBytes(bytes, out);
    } else if (value instanceof Json json) {
      out.write(Tag.JSON.ordinal());
      writeBytes(JsonBytes.write(json), out);
    } else {
      out.write((value instanceof String ? Tag.TEXT : Tag.DECIMAL).ordinal());
      writeBytes(value.toString().getBytes(UTF_8), out);
    }
  }

  private @Nullable Object readValue() throws IOException {
    return switch (TAGS[in.readByte()]) {
      case NULL -> null;
      case LONG -> Long.valueOf(in.readLong());
      case DOUBLE -> Double.valueOf(in.readDouble());
      case DECIMAL -> new BigDecimal(new String(readBytes(), UTF_8));
      case TEXT -> new String(readBytes(), UTF_8);
      case BYTES -> readBytes();
      case JSON -> JsonBytes.read(readBytes());
    };
  }

  private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private byte[] readBytes() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  private static SqlError failure(IOException cause) {
    return new SqlError(
        1004,
        "HY000",
        "A large sort cannot use its temporary file (%s). Free space in java.io.tmpdir."
            .formatted(cause));
  }
}
