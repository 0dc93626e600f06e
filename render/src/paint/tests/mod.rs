mod drawing;
mod layering;
