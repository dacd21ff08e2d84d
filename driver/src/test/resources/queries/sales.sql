CREATE TABLE shop (id INT PRIMARY KEY, city VARCHAR(20));
CREATE TABLE item (id BIGINT PRIMARY KEY, shop_id INT, name VARCHAR(30), weight DECIMAL(6, 1));
CREATE TABLE sale (
  id INT PRIMARY KEY, item_id BIGINT, KEY (item_id), qty SMALLINT, price DECIMAL(9, 2) NOT NULL, wide DECIMAL(24, 3),
  big BIGINT, ratio DOUBLE, day DATE, kind VARCHAR(12), note VARCHAR(40), state ENUM('open', 'paid', 'lost'));
SET cte_max_recursion_depth = 10000;
CREATE TEMPORARY TABLE n WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 7000)
  SELECT i, CRC32(i) DIV 1 AS r FROM c;
INSERT INTO shop VALUES (1, 'book'), (2, 'Café'), (3, NULL), (4, 'tool'), (5, 'Rome'), (7, 'moved'), (9, 'Oslo');
INSERT INTO item SELECT IF(i % 50 = 0, i * 1000000007, i), NULLIF(r % 11, 10), CONCAT('b', r % 400, 'e'),
  NULLIF(r % 97, 0) / 2 FROM n WHERE i <= 2300;
INSERT INTO sale SELECT i, IF(i % 31 = 0, NULL, IF(i % 50 = 0, i * 1000000007, r % 2500)), NULLIF(r % 10, 9),
  (r % 3000) / 100 - 2, IF(i % 700 = 0, 123456789012345678901.5, r % 40), 9000000000000000000 - r,
  IF(i % 13 = 0, NULL, (CAST(r % 17 AS SIGNED) - 8) * 0.25e0), DATE '2024-01-01' + INTERVAL i DIV 20 DAY,
  ELT(1 + r % 7, 'book', 'BOOK', 'cafe', 'Café', 'tool', ''), IF(i % 5 = 0, NULL, CONCAT('note ', r % 3001)),
  1 + r % 3 FROM n;
