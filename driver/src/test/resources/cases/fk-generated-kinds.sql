-- title: Virtual columns of several types, also indexed and chained, follow a cascade
-- not on MARIADB: it refuses a cascade to what a check uses
-- before
CREATE TABLE p (k VARCHAR(9) PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, k VARCHAR(9), d DATE, n INT AS (CHAR_LENGTH(k) * 1.5) VIRTUAL, m DECIMAL(6,2) AS (n / 7) VIRTUAL, later DATE AS (d + INTERVAL n DAY) VIRTUAL, same BOOL AS (k = 'IT''S') VIRTUAL, j JSON AS (JSON_OBJECT('k', k)) VIRTUAL, KEY (n), FOREIGN KEY (k) REFERENCES p (k) ON DELETE SET NULL ON UPDATE CASCADE);
INSERT INTO p VALUES ('a'), ('b'), ('c');
INSERT INTO c (id, k, d) VALUES (1, 'a', '2020-02-28'), (2, 'b', NULL), (3, 'c', '2020-01-01');
-- after
UPDATE p SET k = 'it''s' WHERE k = 'a';
UPDATE p SET k = 'é😀\\' WHERE k = 'b';
DELETE FROM p WHERE k = 'c';
