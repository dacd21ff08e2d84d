package io.mzmysql.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.StringDataType;
import org.jspecify.annotations.Nullable;

/** Named records with a checksum each, and a sum of those that shows a lost record. */
final class RecordMap implements StateFormat.Records {
  private static final String SUM = "sum";

  private final MVMap<String, byte[]> map;
  private final Path path;
  private int sum;

  RecordMap(MVStore store, Path path) {
    this.path = path;
    map =
        store.openMap(
            "records",
            new MVMap.Builder<String, byte[]>()
                .keyType(StringDataType.INSTANCE)
                .valueType(ByteArrayDataType.INSTANCE));
  }

  Map<String, byte[]> readAll() {
    Map<String, byte[]> records = new HashMap<>();
    map.forEach(
        (name, value) -> {
          if (!Checksums.intact(name, value)) {
            throw Health.damaged(path, "a record fails its checksum");
          }
          sum += name.equals(SUM) ? 0 : Checksums.stored(value);
          records.put(name, Arrays.copyOf(value, value.length - Checksums.BYTES));
        });
    if (!records.isEmpty() && !Arrays.equals(records.remove(SUM), sumBytes())) {
      throw Health.damaged(path, "a record is missing");
    }
    return records;
  }

  void change(Consumer<StateFormat.Records> changes) {
    changes.accept(this);
    map.put(SUM, sealed(SUM, sumBytes()));
  }

  @Override
  public void put(String name, byte[] value) {
    byte[] sealed = sealed(name, value);
    sum += Checksums.stored(sealed);
    forget(map.put(name, sealed));
  }

  @Override
  public void remove(String name) {
    forget(map.remove(name));
  }

  private void forget(byte @Nullable [] former) {
    if (former != null) {
      sum -= Checksums.stored(former);
    }
  }

  private byte[] sumBytes() {
    return ByteBuffer.allocate(Integer.BYTES).putInt(sum).array();
  }

  private static byte[] sealed(String name, byte[] value) {
    return Checksums.seal(name, Arrays.copyOf(value, value.length + Checksums.BYTES));
  }
}
