// GF(16) matrix products with GFNI, cut into the tiles of gf16_affine_tiles.inc.

// Bit matrices are made for so many columns at a time.
inline constexpr std::size_t matrix_columns = 16;

// One row of bit matrices for each pair of rows. Reads exactly `ColumnCount` columns.
template <std::size_t Depth, std::size_t ColumnCount>
PQC_INLINE void make_matrices(View matrices, ConstView in) {
    constexpr std::size_t size = packed_bytes(ColumnCount);
    PQC_UNROLL(4)
    for (std::size_t k = 0; k < Depth / 2; ++k) {
        Ops::store_matrices(matrices.row(k), Ops::repeat<size>(in.row(2 * k)), Ops::repeat<size>(in.row(2 * k + 1)));
    }
    if constexpr (Depth % 2 != 0) {
        Ops::store_matrices(matrices.row(Depth / 2), Ops::repeat<size>(in.row(Depth - 1)), Vector{});
    }
}

PQC_INLINE ConstView matrices_from(ConstView matrices, std::size_t column) {
    return {matrices.data + 4 * column, matrices.stride};
}

// out = a^T b, where a is one tile's columns of bit matrices.
template <Product P, Write W>
PQC_INLINE void multiply_rows(View out, ConstView matrices, ConstView b, TileBuffer& buffer) {
    constexpr std::size_t lanes = std::min(P.columns, Ops::bytes);
    for (std::size_t lane = 0; lane + lanes <= P.columns; lane += lanes) {
        const auto source = row_source<P.depth>(b.from(0, lane));
        BestTile<lanes, P.rows, decltype(source)> tile;
        tile.multiply(matrices, source, packed_bytes(P.depth));
        tile.template write_columns<W>(out.from(0, lane), buffer);
    }
    if constexpr (constexpr std::size_t done = P.columns / lanes * lanes; done < P.columns) {
        multiply_rows<Product{P.rows, P.columns - done, P.depth}, W>(out.from(0, done), matrices, b.from(0, done),
                                                                     buffer);
    }
}

// out += b^T a, where b is one tile's lanes of data and a is bit matrices.
template <std::size_t Lanes, std::size_t ColumnCount, class Source>
PQC_NOINLINE void add_transposed(View out, ConstView matrices, Source source, std::size_t depth, TileBuffer& buffer) {
    constexpr std::size_t columns = tile_columns(ColumnCount);
    for (std::size_t column = 0; column + columns <= ColumnCount; column += columns) {
        BestTile<Lanes, columns, Source> tile;
        tile.multiply(matrices_from(matrices, column), source, depth);
        tile.template write_rows<Write::Add, Source>(out.from(0, column), buffer);
    }
    if constexpr (constexpr std::size_t done = ColumnCount / columns * columns; done < ColumnCount) {
        add_transposed<Lanes, ColumnCount - done>(out.from(0, done), matrices_from(matrices, done), source, depth,
                                                  buffer);
    }
}

template <std::size_t Depth, std::size_t Width>
class AffineFactor {
public:
    template <Columns C>
    PQC_NOINLINE void prepare(ConstView matrix) {
        for (std::size_t column = C.first; column < C.first + C.count; column += matrix_columns) {
            make_matrices<Depth, matrix_columns>({matrices_ + 4 * column, stride}, matrix.from(0, column));
        }
    }

    template <Columns C, std::size_t Lanes, Write W>
    PQC_NOINLINE void multiply(View out, ConstView in) {
        constexpr std::size_t rows = tile_columns(C.count);
        for (std::size_t row = 0; row + rows <= C.count; row += rows) {
            multiply_rows<Product{rows, Lanes, Depth}, W>(out.from(row), from(0, C.first + row), in, buffer_);
        }
        if constexpr (constexpr std::size_t done = C.count / rows * rows; done < C.count) {
            multiply<Columns{C.first + done, C.count - done}, Lanes, W>(out.from(done), in);
        }
    }

    // out += P^T E[so many rows from the first on, C]. `reader.strip<lanes>(first lane)` gives a source for each strip
    // of P, with zeros to fill up the pairs at either end.
    template <std::size_t Lanes, Columns C, std::size_t FirstLane = 0, class Reader>
    PQC_INLINE void multiply_strips(View out, const Reader& reader, std::size_t first_row, std::size_t rows) {
        constexpr std::size_t lanes = std::min(Lanes - FirstLane, Ops::bytes);
        for (std::size_t lane = FirstLane; lane + lanes <= Lanes; lane += lanes) {
            add_transposed<lanes, round_up(C.count, 2)>(out.from(lane), from(first_row, C.first),
                                                        reader.template strip<lanes>(lane),
                                                        packed_bytes(first_row % 2 + rows), buffer_);
        }
        if constexpr (constexpr std::size_t rest = (Lanes - FirstLane) % lanes; rest != 0) {
            multiply_strips<Lanes, C, Lanes - rest>(out, reader, first_row, rows);
        }
    }

private:
    static constexpr std::size_t stride = 4 * round_up(Width, matrix_columns);

    [[nodiscard]] PQC_INLINE ConstView from(std::size_t row, std::size_t column) const {
        return matrices_from({matrices_ + row / 2 * stride, stride}, column);
    }

    // Whole vectors are made and read from any even column on, so the last may run over.
    alignas(64) std::uint8_t matrices_[packed_bytes(Depth) * stride + 4 * matrix_columns];
    TileBuffer buffer_;
};

class AffineScratch {
public:
    template <Product P, Write W>
    PQC_NOINLINE void multiply_public(View out, ConstView a, ConstView b, Batch batch) {
        constexpr Product part{std::min(P.rows, matrix_columns), P.columns, std::min(P.depth, max_depth)};
        const View matrices{matrices_, 4 * matrix_columns};
        for (std::size_t row = 0; row + part.rows <= P.rows; row += part.rows) {
            for (std::size_t i = 0; i < batch.count; ++i) {
                if (i == 0 || batch.a_step != 0) {
                    make_matrices<part.depth, part.rows>(matrices, {a.data + i * batch.a_step + row / 2, a.stride});
                }
                multiply_rows<part, W>({out.row(row) + i * batch.out_step, out.stride}, matrices,
                                       {b.data + i * batch.b_step, b.stride}, buffer_);
            }
        }
        constexpr std::size_t done = P.rows / part.rows * part.rows;
        if constexpr (done < P.rows) {
            multiply_public<Product{P.rows - done, P.columns, part.depth}, W>(out.from(done), a.from(0, done), b,
                                                                              batch);
        }
        if constexpr (part.depth < P.depth) {
            multiply_public<Product{P.rows, P.columns, P.depth - part.depth}, Write::Add>(out, a.from(part.depth),
                                                                                          b.from(part.depth), batch);
        }
    }

private:
    static constexpr std::size_t max_depth = 72;

    alignas(64) std::uint8_t matrices_[max_depth / 2 * 4 * matrix_columns];
    TileBuffer buffer_;
};
