package io.mzmysql.samples.bookshop;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.math.BigDecimal;

@Entity
class Book {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  @Version int version;

  @Column(unique = true, nullable = false)
  String title = "";

  BigDecimal price = BigDecimal.ZERO;
  int stock;
}
